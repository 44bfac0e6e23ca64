// The front page: asks for what its URL names, and shows whatever has been answered.
import { Poller } from "./api.js";
import { loadBoards, showBoardMenu, shownBoard, showUnrankedNote, wantMoreBoards } from "./boards.js";
import { byId, field, fill, placeholder, setValue } from "./dom.js";
import { isLocked, listenToRoomForm, showModes, showServer } from "./join.js";
import { drawBanner, drawHeading } from "./pixels.js";
import { showRooms } from "./rooms.js";
import { listenToRunDialog, showRun } from "./run_dialog.js";
import { pagePath, problemNote, runTable } from "./run_table.js";
import { chosen, go, linkWith, listenToView } from "./view.js";

/** @typedef {import("./api.js").Run} Run */

const TYPING_PAUSE_MS = 300;
const live = { intervalMs: 2000, timeoutMs: 4000, onChange: show };
const stored = { intervalMs: 10000, timeoutMs: 15000, onChange: show };
const settings = { ...stored, intervalMs: 60000 };

/** @type {Poller<import("./api.js").Server>} */ const server = new Poller(settings);
/** @type {Poller<{modes: string[]}>} */ const levels = new Poller(settings);
/** @type {Poller<import("./api.js").Room[]>} */ const rooms = new Poller(live);
/** @type {Poller<Run[]>} */ const scores = new Poller(stored);
/** @type {Poller<Run[]>} */ const runs = new Poller(stored);
/** @type {Poller<Run>} */ const run = new Poller(stored);
const boards = new Poller({ ...stored, load: loadBoards });

function showLeaderboards() {
  const unranked = server.answer?.unranked ?? [];
  const board = shownBoard(boards.answer ?? []);
  const ifNone = unranked.length > 0 ? "No ranked scores."
    : "No ranked scores yet. The next run can set the first.";

  showUnrankedNote(unranked);
  showBoardMenu(boards.answer ?? [], board);
  scores.follow(board && pagePath("scores", { board }));
  fill(byId("scores"), ...board ? runTable("scores", scores, "This server has no such board.", { board })
    : [problemNote(boards), boards.answer ? placeholder(ifNone) : !boards.problem && placeholder("Loading…")]);
}

function show() {
  if (!server.answer) return showRooms(/** @type {Poller<any>} */ (server));
  showServer(server.answer);
  if (isLocked(server.answer)) {
    for (const poller of [levels, rooms, boards, scores, runs, run]) poller.follow("");
    return fill(byId("summary"), server.problem?.message ?? "A private server");
  }
  levels.follow("levels");
  rooms.follow("rooms");
  boards.follow("boards");
  runs.follow(pagePath("runs", { mode: chosen("mode") }));
  run.follow(chosen("run") && `runs/${encodeURIComponent(chosen("run"))}`);

  showModes(levels.answer);
  setValue("run-mode", chosen("mode"));
  showRooms(rooms);
  showLeaderboards();
  fill(byId("runs"), ...runTable("runs", runs,
    chosen("mode") ? "No run of this mode has ended yet." : "No run has ended yet."));
  showRun(run);
  scrollToLinkedBoard();
}

let hasScrolled = false;

/** Once, when the lists round it have grown. */
function scrollToLinkedBoard() {
  if (hasScrolled || !rooms.answer || !runs.answer || !boards.answer) return;
  hasScrolled = true;
  if (chosen("board") !== "") byId("leaderboards").scrollIntoView();
}

function listenToControls() {
  let typing = 0;
  const search = () => {
    clearTimeout(typing);
    go(linkWith({ player: field("player").value.trim(), rooms: "", scores: "", runs: "" }), true);
  };
  byId("player").addEventListener("input", () => {
    clearTimeout(typing);
    typing = window.setTimeout(search, TYPING_PAUSE_MS);
  });
  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  byId("boards").addEventListener("change", () => go(linkWith({ board: field("boards").value, scores: "" })));
  byId("run-mode").addEventListener("change", () => go(linkWith({ mode: field("run-mode").value, runs: "" })));
  byId("more-boards").addEventListener("click", () => {
    wantMoreBoards();
    boards.refresh();
  });
}

function onViewChange() {
  if (field("player").value.trim() !== chosen("player")) field("player").value = chosen("player");
  show();
}

document.querySelectorAll("h1").forEach(drawBanner);
document.querySelectorAll("h2, #play").forEach(drawHeading);
listenToControls();
listenToRoomForm();
listenToRunDialog();
listenToView(onViewChange);
server.follow("server");
onViewChange();
