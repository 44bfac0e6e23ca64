// A page of runs, as a board and the recent runs both show it.
import { make, placeholder } from "./dom.js";
import { dateAndTime, duration, gameName, versionName, whyNotOnBoard } from "./labels.js";
import { chosen, linkWith, pageOf, pager, queryOf, viewLink } from "./view.js";

/**
 * @typedef {import("./api.js").Run} Run
 * @typedef {import("./dom.js").Child} Child
 * @typedef {{title: string, style: string, cell: (run: Run) => Child[]}} Column
 */

const RUNS_PER_PAGE = 10;

/** One more than a page, to learn whether there is another.
 * @type {(list: "scores" | "runs", filter: Record<string, string>) => string} */
export const pagePath = (list, filter) => list + queryOf({
  ...filter,
  player: chosen("player"),
  offset: (pageOf(list) - 1) * RUNS_PER_PAGE,
  limit: RUNS_PER_PAGE + 1,
});

/** @type {(run: Run) => HTMLElement | false} */
export const victoryBadge = (run) => run.victory && make("b", "badge", "Won");

/** @type {(run: Run, label: string, style: string) => HTMLElement} */
export const watchLink = (run, label, style) =>
  make("a", { class: `button needs-client ${style}`, href: `play${queryOf({ replay: run.id })}` }, label);

/** @type {Column[]} */
const sharedColumns = [
  { title: "Crew", style: "crew", cell: (run) => [
    ...run.players.flatMap((player, i) => [i > 0 && ", ", make("bdi", "", player.name)]),
    victoryBadge(run),
    whyNotOnBoard(run) && make("small", "", whyNotOnBoard(run))] },
  { title: "Score", style: "score", cell: (run) =>
    [viewLink(linkWith({ run: run.id }), "", run.score.toLocaleString())] },
  { title: "Wave", style: "number spare", cell: (run) => [String(run.wave || "–")] },
  { title: "Time", style: "number spare", cell: (run) => [duration(run.ticks)] },
  { title: "Ended", style: "date spare", cell: (run) => [dateAndTime(run.ended_at)] },
  { title: "Replay", style: "link", cell: (run) => !run.replay ? [make("span", "note", "gone")] : [
    watchLink(run, "Watch", ""), viewLink(linkWith({ run: run.id }), "button without-client", "Get")] },
];

/** @type {Record<"scores" | "runs", Column>} */
const firstColumns = {
  scores: { title: "#", style: "number", cell: (run) => [String(run.rank)] },
  runs: { title: "Game", style: "game", cell: (run) =>
    [make("bdi", "", gameName(run)), run.level && make("small", "", versionName(run))] },
};

/** @type {(columns: Column[], runs: Run[]) => HTMLElement} */
const table = (columns, runs) => make("table", "",
  make("thead", "", make("tr", "", ...columns.map((c) => make("th", c.style, c.title)))),
  make("tbody", "", ...runs.map((run) => make("tr", { "data-key": run.id },
    ...columns.map((c) => make("td", c.style, ...c.cell(run)))))));

/** @type {(poller: import("./api.js").Poller<unknown>) => Child} */
export const problemNote = ({ answer, problem, answeredAt }) =>
  problem && make("p", { class: "problem", "data-key": "problem" }, problem.message,
    answer !== undefined && ` This is as of ${answeredAt.toLocaleTimeString()}.`);

/** @type {(list: string) => boolean} */
const hasPager = (list) => document.querySelector(`#${list} .pager`) !== null;

/** `also` goes into the links to other pages.
 * @type {(list: "scores" | "runs", poller: import("./api.js").Poller<Run[]>, ifEmpty: string,
 *   also?: import("./view.js").Choices) => Child[]} */
export const runTable = (list, poller, ifEmpty, also) => {
  const { answer: runs, problem } = poller;
  const page = pageOf(list);
  const name = chosen("player");
  const whyEmpty = page > 1 ? "There are no more." : name ? `None with a player named “${name}”.` : ifEmpty;

  return [
    problemNote(poller),
    runs?.length ? table([firstColumns[list], ...sharedColumns], runs.slice(0, RUNS_PER_PAGE))
      : runs ? placeholder(whyEmpty) : !problem && placeholder("Loading…"),
    // It stays while a page loads, since it may have the focus.
    pager(list, page, runs ? runs.length > RUNS_PER_PAGE : !problem && hasPager(list), also),
  ];
};
