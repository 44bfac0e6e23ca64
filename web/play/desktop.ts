// Keys, the mouse and its wheel.
import { type Action, noteDevice, press, release, releaseAll } from "./buttons";
import { core, Device } from "./core";
import { dialogIsOpen, find } from "./dom";
import { toGrid } from "./screen";

const HOLD_TO_SIGNAL_MS = 300;
const HOLD_TO_PAUSE_MS = 900;
const NOTCH = 120;

/** By position, whatever the layout. */
const keys: Partial<Record<string, Action>> = {
  ArrowUp: "up", KeyW: "up",
  ArrowDown: "down", KeyS: "down",
  ArrowLeft: "left", KeyA: "left",
  ArrowRight: "right", KeyD: "right",
  Space: "act", Enter: "act", NumpadEnter: "act",
  ShiftLeft: "shift",
  Escape: "pause", KeyP: "pause",
  Digit1: "help", Digit2: "here", Digit3: "thanks", Digit4: "again",
};

/** Unlike deltaY, these count a notch alike in every browser and system. */
type NotchedWheelEvent = WheelEvent & { wheelDeltaX: number; wheelDeltaY: number };

const isOnControl = (event: Event): boolean =>
  event.target instanceof Element && event.target.closest("a, button, input, select") !== null;

/** While the left button is down. It acts as it is let go, unless it has turned out to be a pause. */
let click: { isHeld: boolean; holdTimer: number; pauseTimer: number } | undefined;

function endClick(): boolean {
  const wasDown = click !== undefined;
  clearTimeout(click?.holdTimer);
  clearTimeout(click?.pauseTimer);
  click = undefined;
  return wasDown;
}

function onKeyDown(event: KeyboardEvent): void {
  const action = keys[event.code];
  if (!action || dialogIsOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (action === "act" && isOnControl(event)) return;
  event.preventDefault();
  if (!event.repeat) press(Device.Desktop, event.code, action);
}

/** Fingers never move quite straight, so a scroll is either a turn or a swipe. */
function onWheel(event: WheelEvent): void {
  if (dialogIsOpen()) return;
  event.preventDefault();
  const { wheelDeltaX, wheelDeltaY } = event as NotchedWheelEvent;
  noteDevice(Device.Desktop);
  // A turn during a hold chooses a signal, which may take as long as it likes.
  if (click?.isHeld) clearTimeout(click.pauseTimer);
  // Browsers turn the wheel sideways while Shift, which changes world, is down.
  if (event.shiftKey) {
    core.turn(Device.Desktop, -(wheelDeltaY || wheelDeltaX) / NOTCH);
  } else if (Math.abs(wheelDeltaX) > 2 * Math.abs(wheelDeltaY)) {
    core.swipe(Device.Desktop, -wheelDeltaX / NOTCH);
  } else {
    core.turn(Device.Desktop, -wheelDeltaY / NOTCH);
  }
}

function onMouseDown(event: MouseEvent): void {
  if (isOnControl(event)) return;
  event.preventDefault();
  if (event.button !== 0) {
    press(Device.Desktop, "mouse", event.button === 2 ? "shift" : "pause");
    return;
  }
  endClick();
  click = {
    isHeld: false,
    holdTimer: window.setTimeout(() => {
      if (click) click.isHeld = true;
      core.hold(Device.Desktop);
    }, HOLD_TO_SIGNAL_MS),
    pauseTimer: window.setTimeout(() => {
      endClick();
      press(Device.Desktop, "mouse", "pause");
    }, HOLD_TO_PAUSE_MS),
  };
}

export function listenToDesktop(): void {
  const game = find("main", HTMLElement);

  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", (event) => {
    release(Device.Desktop, event.code);
  });
  addEventListener("wheel", onWheel, { passive: false });
  game.addEventListener("mousedown", onMouseDown);
  game.addEventListener("contextmenu", (event) => {
    if (!isOnControl(event)) event.preventDefault();
  });
  addEventListener("mouseup", (event) => {
    if (event.button === 0 && endClick()) press(Device.Desktop, "mouse", "act");
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse") return;
    const { x, y } = toGrid(event);
    core.point(Device.Desktop, Math.floor(x), Math.floor(y));
  });
  addEventListener("blur", () => {
    endClick();
    releaseAll();
  });
}
