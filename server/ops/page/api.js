// Asks the JSON API, and keeps its answers fresh.

/**
 * @typedef {{password: boolean, browser_client: boolean, name?: string | null,
 *   motd?: string | null, url?: string | null, lan_url?: string | null, address?: string | null,
 *   port?: number, unranked?: string[]}} Server
 * @typedef {{mode: string, level: string, day: string}} Game
 * @typedef {{name: string, score: number}} Player
 * @typedef {Game & {name: string, phase: string, wave: number, tick: number, password: boolean,
 *   paused: boolean, standing?: boolean, private?: boolean, locked?: boolean,
 *   free_seats: number, spectators: number, players: Player[]}} Room
 * @typedef {Game & {id: string, seed: string, crew: number, content: string,
 *   rules_version: number, earlier_rules: boolean}} Criteria
 * @typedef {Criteria & {current: boolean, bots?: boolean, entries: number}} Board
 * @typedef {Criteria & {board: string, rank: number, room: string, score: number, wave: number,
 *   ticks: number, victory: boolean, players: Player[], unranked: string[], check: string,
 *   replay: boolean, ended_at: number}} Run
 */

export const TOO_MANY_REQUESTS = 429;
const RETRY_AFTER_MS_MAX = 120000;

/** Its message is for the visitor. */
export class Problem extends Error {
  /** @param {string} sentence */
  constructor(sentence, status = 0, retryAfterMs = 0) {
    super(sentence);
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

/** @type {(error: unknown) => Problem} */
export const problemOf = (error) =>
  error instanceof Problem ? error : new Problem("The server does not answer.");

/** A refusal may be a proxy's, and so not JSON.
 * @type {(path: string, signal?: AbortSignal) => Promise<Response>} */
export const request = async (path, signal) => {
  const response = await fetch(`api/v1/${path}`, { signal });
  if (response.ok) return response;
  const { status, headers } = response;
  const sentence = status === TOO_MANY_REQUESTS ? "The server is busy."
    : (await response.json().catch(() => null))?.error;
  throw new Problem(typeof sentence === "string" ? sentence : "The server does not answer.", status,
    Math.min(Number(headers.get("Retry-After")) * 1000 || 0, RETRY_AFTER_MS_MAX));
};

/** @type {(path: string, signal: AbortSignal) => Promise<any>} */
export const ask = async (path, signal) => (await request(path, signal)).json();

/** The answer to one question, asked again and again. A failure leaves the last answer in place.
 * @template Answer */
export class Poller {
  /** @type {Answer | undefined} */ answer;
  /** @type {Problem | undefined} */ problem;
  answeredAt = new Date();
  #path = "";
  #attempt = new AbortController();
  #timer = 0;

  /** @param {{intervalMs: number, timeoutMs: number, onChange: () => void,
   *   load?: (path: string, signal: AbortSignal) => Promise<Answer>}} options */
  constructor(options) {
    this.options = options;
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
  }

  /** Another path drops the old one's answer at once. With "" it rests.
   * @param {string} path */
  follow(path) {
    if (path === this.#path) return;
    this.#path = path;
    this.answer = this.problem = undefined;
    this.refresh();
  }

  async refresh() {
    const { intervalMs, timeoutMs, onChange, load = ask } = this.options;
    this.#attempt.abort();
    clearTimeout(this.#timer);
    const attempt = (this.#attempt = new AbortController());
    if (this.#path === "") return;

    this.#timer = window.setTimeout(() => attempt.abort(), timeoutMs);
    const outcome = await load(this.#path, attempt.signal).catch(problemOf);
    if (attempt !== this.#attempt) return;
    if (outcome instanceof Problem) {
      this.problem = outcome;
    } else {
      [this.answer, this.problem, this.answeredAt] = [outcome, undefined, new Date()];
    }
    clearTimeout(this.#timer);
    // A tab that nobody looks at lets the server sleep.
    this.#timer = window.setTimeout(() => document.hidden || this.refresh(), this.problem
      ? Math.max(this.problem.retryAfterMs, Math.min(intervalMs, 3000)) : intervalMs);
    onChange();
  }
}
