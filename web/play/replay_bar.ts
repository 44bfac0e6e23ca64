// A replay's controls: pause, the position and the speed.
import { core, TICKS_PER_SECOND } from "./core";
import { dialogIsOpen, find, onClick, setText } from "./dom";
import type { Replay } from "./status";

const STEP_TICKS = 5 * TICKS_PER_SECOND;

const toggle = find("#replay-toggle", HTMLButtonElement);
const position = find("#replay-position", HTMLInputElement);
const speed = find("#replay-speed", HTMLSelectElement);
let shown: Replay | undefined;

export function showReplay(replay: Replay | undefined): void {
  shown = replay;
  if (!replay) return;
  if (speed.length === 0) speed.append(...replay.speeds.map((name) => new Option(name)));
  if (speed !== document.activeElement) speed.selectedIndex = replay.speed;
  position.max = String(replay.ticks);
  position.valueAsNumber = Math.floor(replay.tick);
  toggle.classList.toggle("paused", replay.paused);
  toggle.setAttribute("aria-label", replay.paused ? "Play" : "Pause");
  const seconds = Math.floor(replay.tick / TICKS_PER_SECOND);
  setText(find("#replay-time", HTMLElement),
    `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}

function seekBy(ticks: number): void {
  if (!shown) return;
  shown.tick = Math.max(shown.tick + ticks, 0);
  core.replay_seek(shown.tick);
}

function onKeyDown({ code }: KeyboardEvent): void {
  if (!shown || dialogIsOpen()) return;
  if (code === "ArrowLeft" || code === "ArrowRight") {
    seekBy(code === "ArrowLeft" ? -STEP_TICKS : STEP_TICKS);
  } else if (code === "ArrowUp" || code === "ArrowDown") {
    core.replay_set_speed(shown.speed + (code === "ArrowUp" ? 1 : -1));
    speed.blur();
  }
}

export function listenToReplayBar(): void {
  onClick("#replay-toggle", () => {
    core.replay_toggle();
  });
  position.addEventListener("input", () => {
    core.replay_seek(position.valueAsNumber);
  });
  speed.addEventListener("change", () => {
    core.replay_set_speed(speed.selectedIndex);
  });
  addEventListener("keydown", onKeyDown);
  addEventListener("wheel", (event) => {
    if (!dialogIsOpen()) seekBy(event.deltaY * 2);
  }, { passive: true });
}
