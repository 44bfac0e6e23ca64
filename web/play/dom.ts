// Finding and making elements. Users' text only ever goes in as text.

export function find<T extends Element>(selector: string, type: new () => T): T {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

export const findAll = (selector: string): HTMLElement[] =>
  [...document.querySelectorAll<HTMLElement>(selector)];

export function onClick(selector: string, action: () => void): void {
  for (const element of findAll(selector)) element.addEventListener("click", action);
}

/** Writes only a change, which spares the layout and keeps a selection. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export const dialogIsOpen = (): boolean => document.querySelector("dialog[open]") !== null;
