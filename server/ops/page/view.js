// What the visitor has chosen to see. It is all in the page's URL, so that it can be shared.
import { make } from "./dom.js";

/** @typedef {"rooms" | "scores" | "runs"} List Its page number is kept under its name. */
/** @typedef {Partial<Record<List | "board" | "run" | "player" | "mode", string>>} Choices */

const PAGE_MAX = 10000;

/** @type {(name: keyof Choices) => string} */
export const chosen = (name) => new URLSearchParams(location.search).get(name)?.trim() ?? "";

/** From 1. @type {(list: List) => number} */
export const pageOf = (list) => Math.min(Math.max(parseInt(chosen(list)) || 1, 1), PAGE_MAX);

/** Leaves out empty values. @type {(values: Record<string, string | number>) => string} */
export const queryOf = (values) => `?${new URLSearchParams(Object.entries(values)
  .filter(([, value]) => value !== "").map(([name, value]) => [name, String(value)]))}`;

/** @type {(changes: Choices) => string} */
export const linkWith = (changes) =>
  queryOf({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });

/** @type {(link: string, replacesHistory?: boolean) => void} */
export const go = (link, replacesHistory = false) => {
  const url = link === "?" ? location.pathname : link;
  history[replacesHistory ? "replaceState" : "pushState"](null, "", url);
  dispatchEvent(new Event("viewchange"));
};

/** @type {(href: string, style: string, ...children: import("./dom.js").Child[]) => HTMLElement} */
export const viewLink = (href, style, ...children) =>
  make("a", { href, class: style, "data-view": "" }, ...children);

/** @type {(list: List, page: number, hasMore: boolean, also?: Choices) => HTMLElement | false} */
export const pager = (list, page, hasMore, also = {}) => {
  // At either end it stays a link, since one that had the focus would lose it.
  /** @type {(label: string, to: number) => HTMLElement} */
  const step = (label, to) => {
    const link = viewLink(linkWith({ ...also, [list]: to === 1 ? "" : `${to}` }), "button", label);
    link.setAttribute("aria-disabled", String(to === page));
    return link;
  };
  return (page > 1 || hasMore) &&
    make("nav", { class: "pager", "aria-label": `Pages of ${list}` },
      step("Previous", Math.max(page - 1, 1)), make("span", "", `Page ${page}`),
      step("Next", hasMore ? page + 1 : page));
};

/** @type {(onChange: () => void) => void} */
export const listenToView = (onChange) => {
  addEventListener("viewchange", onChange);
  addEventListener("popstate", onChange);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-view]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (link.getAttribute("aria-disabled") === "true") return;
    const href = link.getAttribute("href") ?? "?";
    go(href);
    const section = href.split("#")[1];
    if (section) document.getElementById(section)?.scrollIntoView();
  });
};
