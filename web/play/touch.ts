// Fingers: a drag anywhere is the crown, a swipe to the right fires, and there are buttons.
import { type Action, noteDevice, press, release } from "./buttons";
import { core, Device } from "./core";
import { find } from "./dom";
import { toGrid } from "./screen";

// In the game's pixels
const TAP_PIXELS = 2;
const SWIPE_PIXELS = 10;

interface Finger {
  button: HTMLElement | null;
  x: number;
  y: number;
  clientY: number;
  travelled: number;
  swiped: number;
}

const fingers = new Map<number, Finger>();
const crown = find("#crown", HTMLElement);
let crownOffset = 0;

const buttonAt = (event: PointerEvent) =>
  document.elementFromPoint(event.clientX, event.clientY)?.closest<HTMLElement>("[data-action]") ?? null;

function hold(finger: Finger, id: number, button: HTMLElement | null): void {
  finger.button?.classList.remove("held");
  release(Device.Touch, `finger ${id}`);
  finger.button = button;
  button?.classList.add("held");
  if (button) press(Device.Touch, `finger ${id}`, button.dataset.action as Action);
}

function onDown(event: PointerEvent): void {
  if (event.pointerType === "mouse" || !(event.target instanceof Element)) return;
  if (event.target.closest("a, dialog, input, select, button:not([data-action])")) return;
  noteDevice(Device.Touch);
  event.preventDefault(); // or the finger would also be a mouse
  const finger = { button: null, ...toGrid(event), clientY: event.clientY, travelled: 0, swiped: 0 };
  fingers.set(event.pointerId, finger);
  core.turn(Device.Touch, 0); // so that the hints are for touch
  hold(finger, event.pointerId, buttonAt(event));
}

function drag(finger: Finger, event: PointerEvent): void {
  const to = toGrid(event);
  const across = to.x - finger.x;
  const down = to.y - finger.y;
  const before = finger.swiped;

  crownOffset += event.clientY - finger.clientY;
  crown.style.setProperty("--turned", `${crownOffset}px`);
  Object.assign(finger, to, { clientY: event.clientY });
  finger.travelled += Math.hypot(across, down);
  finger.swiped = Math.max(before + across - Math.abs(down), 0);
  if (before >= SWIPE_PIXELS) {
    // One swipe fires once. The finger has to come back before the next.
    finger.swiped = across < -1 ? 0 : SWIPE_PIXELS;
  } else if (finger.swiped >= SWIPE_PIXELS && core.is_flying()) {
    core.act(Device.Touch);
  }
  if (Math.abs(across) <= 2 * Math.abs(down)) core.drag(Device.Touch, down);
}

function onMove(event: PointerEvent): void {
  const finger = fingers.get(event.pointerId);
  if (!finger) return;
  if (!finger.button) {
    drag(finger, event);
    return;
  }
  // A thumb can rock from one arrow to the other.
  const button = buttonAt(event);
  if (button !== finger.button && button?.matches(".arrow") && finger.button.matches(".arrow")) {
    hold(finger, event.pointerId, button);
  }
}

function onUp(event: PointerEvent): void {
  const finger = fingers.get(event.pointerId);
  if (!finger) return;
  if (event.type === "pointerup" && !finger.button && finger.travelled < TAP_PIXELS) {
    core.tap(Device.Touch, Math.floor(finger.x), Math.floor(finger.y));
  }
  hold(finger, event.pointerId, null);
  fingers.delete(event.pointerId);
}

export function listenToTouch(): void {
  addEventListener("pointerdown", onDown);
  addEventListener("pointermove", onMove);
  addEventListener("pointerup", onUp);
  addEventListener("pointercancel", onUp);
  // Safari zooms at a pinch whatever touch-action says.
  document.addEventListener("gesturestart", (event) => {
    event.preventDefault();
  });
  if (matchMedia("(pointer: coarse)").matches) noteDevice(Device.Touch);
}

export function vibrate(strengthPercent: number, ms: number): void {
  // A phone's motor has one strength, so a light rumble is a short one.
  if ("vibrate" in navigator && fingersAreInUse() && navigator.userActivation.hasBeenActive) {
    navigator.vibrate(Math.ceil((ms * strengthPercent) / 200));
  }
}

export const fingersAreInUse = (): boolean => document.body.classList.contains("touch");
