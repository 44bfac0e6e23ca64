// The game's picture, as large as fits.
import { bytesAt, GRID_HEIGHT, GRID_WIDTH } from "./core";
import { find } from "./dom";

/** The blank rim round the picture, in the game's pixels. */
const RIM = 1;

const stage = find("#stage", HTMLElement);
const canvas = find("#screen canvas", HTMLCanvasElement);
const context = canvas.getContext("2d");
const image = new ImageData(GRID_WIDTH, GRID_HEIGHT);

function fit(): void {
  const { width, height } = stage.getBoundingClientRect();
  const largest = Math.min(width / (GRID_WIDTH + 2 * RIM), height / (GRID_HEIGHT + 2 * RIM));
  // Uneven pixels show on an ordinary display. A phone's are too fine, and it has no room to spare.
  const scale = devicePixelRatio >= 2 ? largest : Math.max(Math.floor(largest * devicePixelRatio), 1) / devicePixelRatio;
  stage.style.setProperty("--pixel", `${scale}px`);
}

new ResizeObserver(fit).observe(stage);
addEventListener("resize", fit); // also for a move to a display of another density

export function showPicture(pointer: number): void {
  image.data.set(bytesAt(pointer, image.data.length));
  context?.putImageData(image, 0, 0);
}

/** In the game's pixels, with fractions. */
export function toGrid(event: MouseEvent): { x: number; y: number } {
  const box = canvas.getBoundingClientRect();
  const scale = GRID_WIDTH / box.width;
  return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
}
