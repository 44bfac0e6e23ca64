// Fills the page from the JSON API. What the server sends only ever becomes text nodes.
// @ts-check
import { drawBanner, drawHeading } from "./pixels.js";

/**
 * @typedef {{name: string, score: number}} Player
 * @typedef {{name: string, mode: string, level: string, wave: number, tick: number,
 *   password: boolean, paused: boolean, free_seats: number, spectators: number,
 *   players: Player[]}} Room
 * @typedef {{id: string, mode: string, level: string, seed: string, crew: number,
 *   day: string, earlier_rules: boolean, current: boolean}} Board
 * @typedef {{id: string, rank: number, mode: string, level: string, score: number, wave: number,
 *   ticks: number, players: Player[], replay: boolean, ended_at: number}} Run
 * @typedef {{title: string, style: string, cell: (run: Run) => Node | string}} Column
 */

const ROOMS_INTERVAL_MS = 2000;
const RECORDS_INTERVAL_MS = 10000;
const ROOMS_SHOWN_MAX = 60;
const RECENT_RUNS = 10;
const TICKS_PER_SECOND = 60;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const boardMenu = /** @type {HTMLSelectElement} */ (byId("boards"));

/** @type {(tag: string, style: string, ...children: (Node | string)[]) => HTMLElement} */
const make = (tag, style, ...children) => {
  const element = document.createElement(tag);
  if (style !== "") element.className = style;
  element.append(...children);
  return element;
};

/** Leaves alone what has not changed, so that focus, selections and open menus survive.
 * @type {(parent: HTMLElement, children: Node[]) => void} */
const fill = (parent, children) => {
  const old = parent.childNodes;
  if (old.length !== children.length || children.some((child, i) => !child.isEqualNode(old[i]))) {
    parent.replaceChildren(...children);
  }
};

/** @type {(path: string) => Promise<any>} */
const ask = async (path) => {
  const response = await fetch(`api/v1/${path}`);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
};

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(ticks: number) => string} */
const duration = (ticks) => {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
};

/** @type {(...parts: (string | false)[]) => string} */
const phrase = (...parts) => parts.filter(Boolean).join(" · ");

/** @type {(game: {mode: string, level: string}) => string} */
const gameName = (game) => game.level || game.mode;

/** @type {(text: string) => HTMLElement} */
const placeholder = (text) => make("p", "empty", text);

/** @type {(room: Room) => HTMLElement} */
const roomCard = (room) => make("article", "room",
  make("h3", "", make("bdi", "", room.name)),
  make("p", "", make("bdi", "", gameName(room)), ` · wave ${room.wave} · ${duration(room.tick)}`),
  make("ul", "", ...[...room.players].sort((a, b) => b.score - a.score).map((player) =>
    make("li", "", make("bdi", "", player.name), make("b", "", player.score.toLocaleString())))),
  make("p", "note", phrase(
    room.paused && "paused",
    room.password && "password",
    room.free_seats === 0 ? "full" : `${counted(room.free_seats, "seat")} free`,
    room.spectators > 0 && `${room.spectators} watching`)));

/** @type {() => Promise<void>} */
const showRooms = async () => {
  /** @type {Room[]} */
  const rooms = await ask("rooms");
  const players = rooms.reduce((sum, room) => sum + room.players.length, 0);
  const cards = rooms.sort((a, b) => b.players.length - a.players.length)
    .slice(0, ROOMS_SHOWN_MAX).map(roomCard);

  if (rooms.length === 0) {
    cards.push(placeholder("Nobody is flying. The sky is yours."));
  } else if (rooms.length > cards.length) {
    cards.push(placeholder(`And ${rooms.length - cards.length} more.`));
  }
  fill(byId("rooms"), cards);
  fill(byId("summary"),
    [new Text(`${counted(players, "player")} in ${counted(rooms.length, "room")}`)]);
};

/** @type {(run: Run) => Node | string} */
const replayLink = (run) => {
  if (!run.replay) return "";
  const link = make("a", "", "Replay");
  link.setAttribute("href", `api/v1/replays/${encodeURIComponent(run.id)}`);
  link.setAttribute("download", "");
  return link;
};

/** @type {Column[]} */
const runColumns = [
  { title: "Crew", style: "", cell: (run) => make("span", "", ...run.players.flatMap(
    (player, i) => [i === 0 ? "" : ", ", make("bdi", "", player.name)])) },
  { title: "Score", style: "score", cell: (run) => run.score.toLocaleString() },
  { title: "Wave", style: "number spare", cell: (run) => String(run.wave) },
  { title: "Time", style: "number spare", cell: (run) => duration(run.ticks) },
  { title: "Ended", style: "date spare", cell: (run) => new Date(run.ended_at * 1000)
    .toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }) },
  { title: "", style: "link", cell: replayLink },
];

/** @type {(first: Column, runs: Run[], ifEmpty: string) => HTMLElement} */
const runTable = (first, runs, ifEmpty) => {
  const columns = [first, ...runColumns];
  return runs.length === 0 ? placeholder(ifEmpty) : make("table", "",
    make("thead", "", make("tr", "", ...columns.map((c) => make("th", c.style, c.title)))),
    make("tbody", "", ...runs.map((run) =>
      make("tr", "", ...columns.map((c) => make("td", c.style, c.cell(run)))))));
};

/** @type {() => Promise<void>} */
const showScores = async () => {
  const board = boardMenu.value;
  const runs = board === "" ? [] : await ask(`scores?board=${encodeURIComponent(board)}`);
  if (board === boardMenu.value) {
    fill(byId("scores"), [runTable({ title: "#", style: "number", cell: (run) => `${run.rank}` },
      runs, "No scores yet. Finish a run to set the first.")]);
  }
};

/** @type {() => Promise<void>} */
const showBoards = async () => {
  /** @type {Board[]} */
  const boards = await ask("boards");
  const chosen = boardMenu.value;

  fill(boardMenu, boards.map((board) => new Option(phrase(
    gameName(board),
    board.crew === 1 ? "solo" : `crew of ${board.crew}`,
    board.day ? `daily ${board.day}` : `seed ${board.seed}`,
    (board.earlier_rules || (!board.current && !board.day)) && "earlier rules"), board.id)));
  boardMenu.selectedIndex = Math.max(0, boards.findIndex((board) => board.id === chosen));
  boardMenu.hidden = boards.length === 0;
  await showScores();
};

/** @type {() => Promise<void>} */
const showRuns = async () => fill(byId("runs"), [runTable(
  { title: "Game", style: "game", cell: (run) => make("bdi", "", gameName(run)) },
  await ask(`runs?limit=${RECENT_RUNS}`), "No run has ended yet.")]);

/** @type {(show: () => Promise<void>, id: string) => Promise<void>} */
const attempt = (show, id) => show().catch((error) => {
  const sentence = error.name === "Error" ? error.message : "The server does not answer.";
  fill(byId(id), [id === "summary" ? new Text(sentence) : placeholder(sentence)]);
});

/** A tab that nobody looks at lets the server sleep.
 * @type {(show: () => Promise<void>, id: string, intervalMs: number) => Promise<void>} */
const keepShowing = async (show, id, intervalMs) => {
  for (;;) {
    await attempt(show, id);
    await new Promise((resolve) => setTimeout(resolve, intervalMs));
    if (document.hidden) {
      await new Promise((resolve) =>
        document.addEventListener("visibilitychange", resolve, { once: true }));
    }
  }
};

document.querySelectorAll("h1").forEach(drawBanner);
document.querySelectorAll("h2").forEach(drawHeading);
boardMenu.addEventListener("change", () => attempt(showScores, "scores"));
keepShowing(showRooms, "summary", ROOMS_INTERVAL_MS);
keepShowing(showBoards, "scores", RECORDS_INTERVAL_MS);
keepShowing(showRuns, "runs", RECORDS_INTERVAL_MS);
