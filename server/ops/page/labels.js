// The words for games, boards, runs and times.

/** @typedef {import("./api.js").Criteria} Criteria */

const TICKS_PER_SECOND = 60;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(ticks: number) => string} */
export const duration = (ticks) => {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
};

/** @type {(seconds: number) => string} */
export const dateAndTime = (seconds) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {(...parts: (string | false | undefined)[]) => string} */
export const phrase = (...parts) => parts.filter(Boolean).join(" · ");

/** @type {(mode: string) => string} */
export const modeName = (mode) => mode.charAt(0).toUpperCase() + mode.slice(1);

/** @type {(game: import("./api.js").Game) => string} */
export const gameName = (game) =>
  phrase(game.level ? `Level “${game.level}”` : modeName(game.mode), game.day && `daily ${game.day}`);

/** @type {(game: Criteria) => string} */
export const versionName = (game) => `version ${game.content.slice(0, 6)}`;

/** No two boards get the same. @type {(game: Criteria, showsVersion: boolean) => string} */
export const criteriaName = (game, showsVersion) => phrase(
  gameName(game),
  game.crew === 1 ? "solo" : `crew of ${game.crew}`,
  !game.day && (game.seed === "random" ? "any seed" : `seed ${game.seed}`),
  showsVersion && versionName(game),
  game.earlier_rules && `earlier rules (${game.rules_version})`);

/** @type {Record<string, string>} */
const unrankedReasons = {
  lives: "non-standard lives",
  late_start: "a late start",
  random_seed: "a random seed",
};

/** @type {(reasons: string[]) => string} */
export const reasonList = (reasons) => new Intl.ListFormat("en").format(
  reasons.map((reason) => unrankedReasons[reason] ?? reason.replaceAll("_", " ")));

/** @type {Record<string, string>} */
const checks = {
  waiting: "Being checked",
  failed: "Unranked: its replay gave another score",
  impossible: "Unranked: its recording was lost",
  none: "Outside the top 100",
};

/** "" for a run that made its board. @type {(run: import("./api.js").Run) => string} */
export const whyNotOnBoard = (run) => run.board !== "" ? checks[run.check] ?? ""
  : `Unranked: ${reasonList(run.unranked) || "non-standard settings"}`;
