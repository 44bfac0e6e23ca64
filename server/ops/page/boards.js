// The menu of leaderboards, and which of them is shown.
import { ask } from "./api.js";
import { byId, fill, make, option, setValue } from "./dom.js";
import { criteriaName, phrase, reasonList } from "./labels.js";
import { chosen, queryOf } from "./view.js";

/** @typedef {import("./api.js").Board} Board */

const BOARDS_PER_ANSWER = 200;
let boardsWanted = BOARDS_PER_ANSWER;

export const wantMoreBoards = () => (boardsWanted += BOARDS_PER_ANSWER);

/** A link may be to a board that is too old to be listed.
 * @type {(path: string, signal: AbortSignal) => Promise<Board[]>} */
export const loadBoards = async (path, signal) => {
  /** @type {Board[]} */
  const boards = [];
  for (let offset = 0; offset === boards.length && offset < boardsWanted; offset += BOARDS_PER_ANSWER) {
    boards.push(...await ask(path + queryOf({ offset }), signal));
  }
  const board = chosen("board");
  if (boards.length >= boardsWanted && /^\d{1,19}$/.test(board) && !boards.some(({ id }) => id === board)) {
    boards.push(...await ask(path + queryOf({ board }), signal));
  }
  return boards;
};

let leadingBoard = "";

/** The link's, or else the fullest of people's current boards, which then stays.
 * @type {(boards: Board[]) => string} */
export const shownBoard = (boards) => {
  leadingBoard ||= boards.filter((board) => !board.bots)
    .sort((a, b) => Number(b.current) - Number(a.current) || b.entries - a.entries)[0]?.id ?? "";
  return chosen("board") || leadingBoard;
};

const groups = ["Current", "Past days", "Earlier versions", "Bots"];

/** @type {(board: Board) => string} */
const groupOf = (board) => groups[board.bots ? 3 : board.current ? 0 : board.day ? 1 : 2];

/** @type {(board: Board) => string} */
const boardName = (board) =>
  phrase(criteriaName(board, board.level !== "" || !board.current), board.bots && "bots");

/** @type {(boards: Board[], shown: string) => void} */
export const showBoardMenu = (boards, shown) => {
  const isListed = boards.some(({ id }) => id === shown);
  const sorted = [...boards].sort((a, b) =>
    b.day.localeCompare(a.day) || boardName(a).localeCompare(boardName(b)));

  fill(byId("boards"), !isListed && option("", "Choose a board"), ...groups.map((label) => {
    const members = sorted.filter((board) => groupOf(board) === label);
    return members.length > 0 && make("optgroup", { label, "data-key": label },
      ...members.map((board) => option(board.id, boardName(board))));
  }));
  setValue("boards", isListed ? shown : "");
  byId("board-choice").hidden = boards.length === 0;
  byId("more-boards").hidden = boards.length < boardsWanted;
  byId("board-link").hidden = !isListed;
  byId("board-link").setAttribute("href", `${queryOf({ board: shown })}#leaderboards`);
};

/** @type {(reasons: string[]) => void} */
export const showUnrankedNote = (reasons) => fill(byId("unranked"), reasons.length > 0 &&
  make("p", "problem", `New runs here are unranked: this server gives them ${reasonList(reasons)}.`,
    reasons.join() === "random_seed" && " The daily run is ranked."));
