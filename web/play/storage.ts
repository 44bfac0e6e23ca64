// The client's files in localStorage, and the lock that gives each tab a key of its own.
import { copyText, textAt } from "./core";

const KEPT_FOLDER = "crownfire/";
const OWN_LOCK = "crownfire/lock";
const RENEW_MS = 10000;
/** For a tab that ended without a word. A hidden one may get a timer only once a minute. */
const EXPIRY_MS = 5 * 60000;

/** A browser that is set to keep nothing throws at the first touch. Then this lasts for the visit. */
function open(name: "localStorage" | "sessionStorage"): Pick<Storage, "getItem" | "setItem"> {
  try {
    window[name].setItem("crownfire/works", "");
    return window[name];
  } catch {
    return inMemory();
  }
}

function inMemory(): Pick<Storage, "getItem" | "setItem"> {
  const texts = new Map<string, string>();
  return {
    getItem: (key) => texts.get(key) ?? null,
    setItem: (key, text) => void texts.set(key, text),
  };
}

const browser = open("localStorage");
const tab = open("sessionStorage");
const drafts = inMemory();
const storeOf = (path: string) => (path.startsWith(KEPT_FOLDER) ? browser : drafts);

function write(path: string, text: string): boolean {
  try {
    storeOf(path).setItem(path, text);
    return true;
  } catch {
    return false;
  }
}

// Web Locks would do this, but plain http:// in a LAN has none.
let locked: string | undefined;
const isHeld = (path: string) => Date.now() - Number(browser.getItem(`${path}.held`)) < EXPIRY_MS;
const mark = (time: number) => locked !== undefined && write(`${locked}.held`, String(time));

/** A duplicated tab has the other's sessionStorage, but was not reloaded. */
function ownLock(): string | undefined {
  const visit = performance.getEntriesByType("navigation").at(0) as PerformanceNavigationTiming | undefined;
  const isSameTab = visit?.type === "reload" || ("wasDiscarded" in document && document.wasDiscarded);
  const path = tab.getItem(OWN_LOCK);
  return path !== null && (isSameTab || !isHeld(path)) ? path : undefined;
}

let wanted = ownLock();

function lock(path: string): boolean {
  if (wanted === undefined ? isHeld(path) : path !== wanted) return false;
  locked = path;
  wanted = undefined; // if the key there is damaged, the client asks for the next
  tab.setItem(OWN_LOCK, path);
  mark(Date.now());
  return true;
}

/** Before the client starts anew in this tab. */
export function keepLock(): void {
  wanted ??= locked;
}

setInterval(() => mark(Date.now()), RENEW_MS);
addEventListener("pageshow", () => mark(Date.now()));
addEventListener("pagehide", () => mark(0));

export const isFirstVisit = browser.getItem(`${KEPT_FOLDER}player/settings.json`) === null;

export const storageImports = {
  storage_read(pathPointer: number): number {
    const path = textAt(pathPointer);
    const text = storeOf(path).getItem(path);
    return text === null ? 0 : copyText(text);
  },
  storage_write: (path: number, text: number, size: number) => write(textAt(path), textAt(text, size)),
  storage_lock: (path: number) => lock(textAt(path)),
};
