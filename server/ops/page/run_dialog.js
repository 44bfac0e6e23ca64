// One run in full, and the download of its replay.
import { problemOf, request } from "./api.js";
import { byId, fill, make, placeholder } from "./dom.js";
import { criteriaName, dateAndTime, duration, phrase, whyNotOnBoard } from "./labels.js";
import { problemNote, victoryBadge, watchLink } from "./run_table.js";
import { chosen, go, linkWith, queryOf, viewLink } from "./view.js";

/** @typedef {import("./api.js").Run} Run */

const DOWNLOAD_TIMEOUT_MS = 120000;
const dialog = /** @type {HTMLDialogElement} */ (byId("run"));

/** @type {(id: string) => string} */
const fileName = (id) => `crownfire-${id}.replay`;

/** Fetched first, since a plain link would save a refusal as the file.
 * @type {(id: string) => Promise<void>} */
const download = async (id) => {
  const say = (/** @type {string} */ text) => id === chosen("run") && fill(byId("download-status"), text);
  say("Preparing the replay…");
  try {
    const response = await request(`replays/${encodeURIComponent(id)}`, AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS));
    const href = URL.createObjectURL(await response.blob());
    make("a", { href, download: fileName(id) }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIMEOUT_MS);
    say(`Watch it with: crownfire --replay ${fileName(id)}`);
  } catch (error) {
    say(`No download. ${problemOf(error).message}`);
  }
};

/** @type {(run: Run) => import("./dom.js").Child[]} */
const facts = (run) => [
  make("p", "total", run.score.toLocaleString(), victoryBadge(run)),
  make("p", "", make("bdi", "", criteriaName(run, true))),
  make("p", "note", phrase(run.wave > 0 && `wave ${run.wave}`, duration(run.ticks), dateAndTime(run.ended_at))),
  make("p", "", run.rank > 0
    ? viewLink(`${queryOf({ board: run.board })}#leaderboards`, "", `Number ${run.rank} on its board`)
    : whyNotOnBoard(run) || "No longer in the top 100"),
  make("ul", "", ...run.players.map((player) => make("li", "",
    viewLink(`${queryOf({ player: player.name })}#recent`, "", make("bdi", "", player.name)),
    make("b", "", player.score.toLocaleString())))),
  !run.replay ? make("p", "note", "It has no replay any more.") : make("div", "controls",
    watchLink(run, "Watch the replay", "strong"), make("button", { id: "download" }, "Download")),
];

/** @type {(poller: import("./api.js").Poller<Run>) => void} */
export const showRun = (poller) => {
  if (chosen("run") === "") {
    if (dialog.open) dialog.close();
    return;
  }
  fill(byId("run-facts"), problemNote(poller),
    ...poller.answer ? facts(poller.answer) : [!poller.problem && placeholder("Loading…")]);
  if (!dialog.open) {
    fill(byId("download-status"));
    dialog.showModal();
  }
};

export const listenToRunDialog = () => {
  const leave = (/** @type {Event} */ event) => {
    event.preventDefault();
    go(linkWith({ run: "" }));
  };
  dialog.addEventListener("submit", leave);
  dialog.addEventListener("cancel", leave);
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog) leave(event);
    if (event.target === byId("download")) download(chosen("run"));
  });
};
