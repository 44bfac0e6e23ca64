// Words, icons and codes in square pixels, as SVG.
import { core, textAt } from "./core";
import { findAll } from "./dom";

const SVG = "http://www.w3.org/2000/svg";

/** In each row, # is a pixel. */
export function pixelArt(rows: string[]): SVGSVGElement {
  const svg = document.createElementNS(SVG, "svg");
  const path = document.createElementNS(SVG, "path");
  const width = Math.max(...rows.map((row) => row.length));
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`));

  path.setAttribute("d", runs.join(""));
  svg.setAttribute("viewBox", `0 0 ${width} ${rows.length}`);
  svg.setAttribute("aria-hidden", "true");
  svg.style.setProperty("--columns", String(width));
  svg.append(path);
  return svg;
}

/** In the game's own font, whose control characters are icons. */
export function pixelText(text: string): SVGSVGElement {
  const rows: string[][] = [];
  for (const byte of new TextEncoder().encode(text)) {
    textAt(core.glyph(byte)).split(" ").forEach((row, y) => (rows[y] ??= []).push(row));
  }
  return pixelArt(rows.map((row) => row.join(".")));
}

/** Screen readers still get the words. */
export function setPixelText(element: HTMLElement, text: string): void {
  element.setAttribute("aria-label", text);
  element.replaceChildren(pixelText(text));
}

export function drawPageArt(): void {
  for (const element of findAll("[data-words]")) setPixelText(element, element.textContent);
  for (const element of findAll("[data-art]")) {
    element.prepend(pixelArt((element.dataset.art ?? "").split(/\s+/)));
  }
}
