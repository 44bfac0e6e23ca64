// Gamepads with the standard layout: flying, the dialogs, and rumble.
import { type Action, press, release } from "./buttons";
import { core, Device } from "./core";
import { steerDialog } from "./dialog_steering";

const DEAD_ZONE = 0.35;
/** Lower, so that a stick resting on the edge does not chatter. */
const RELEASE_ZONE = 0.25;

const buttons: [index: number, action: Action][] = [
  [0, "act"], [5, "act"], [1, "shift"], [4, "shift"], [9, "pause"],
  [12, "up"], [13, "down"], [14, "left"], [15, "right"],
  [2, "help"], [3, "here"], [8, "thanks"], [11, "again"],
];
const leans: [axis: number, sign: number, action: Action][] = [
  [0, -1, "left"], [0, 1, "right"], [1, -1, "up"], [1, 1, "down"],
];

let held = new Map<string, Action>();
let wasAiming = false;

/** Firefox has none on plain http://. */
const pads = (): Gamepad[] =>
  "getGamepads" in navigator ? navigator.getGamepads().filter((pad) => pad !== null) : [];

function readHeld(pad: Gamepad, into: Map<string, Action>): void {
  for (const [index, action] of buttons) {
    if (pad.buttons.at(index)?.pressed) into.set(`pad ${pad.index} button ${index}`, action);
  }
  for (const [axis, sign, action] of leans) {
    const name = `pad ${pad.index} ${action}`;
    if ((pad.axes[axis] ?? 0) * sign > (held.has(name) ? RELEASE_ZONE : DEAD_ZONE)) {
      into.set(name, action);
    }
  }
}

export function pollGamepads(): void {
  const now = new Map<string, Action>();
  let aim: [number, number] | undefined;

  for (const pad of pads()) {
    const [, , x = 0, y = 0] = pad.axes;
    readHeld(pad, now);
    if (Math.hypot(x, y) > DEAD_ZONE) aim = [x, y];
  }
  for (const name of held.keys()) {
    if (!now.has(name)) release(Device.Pad, name);
  }
  for (const [name, action] of now) {
    if (held.has(name)) continue;
    const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
    if (dialog) steerDialog(dialog, action);
    else press(Device.Pad, name, action);
  }
  if (aim || wasAiming) core.tilt(Device.Pad, (aim?.[0] ?? 0) * 128, (aim?.[1] ?? 0) * 128);
  held = now;
  wasAiming = aim !== undefined;
}

export function rumblePads(heavyPercent: number, lightPercent: number, ms: number): void {
  for (const pad of pads() as Partial<Gamepad>[]) {
    pad.vibrationActuator?.playEffect("dual-rumble", {
      duration: ms,
      strongMagnitude: heavyPercent / 100,
      weakMagnitude: lightPercent / 100,
    }).catch(() => undefined); // a pad need not have motors
  }
}
