// What is held on keys, pads and the touch screen, taken together.
import { core, Device } from "./core";

/** As in proto/protocol.h. */
const signals = { help: 1, here: 2, thanks: 3, again: 4 };

export type Action = "up" | "down" | "left" | "right" | "act" | "shift" | "pause" | keyof typeof signals;

const isSignal = (action: Action): action is keyof typeof signals => action in signals;

/** By a name for the key or button. */
const held = new Map<string, Action>();
let lastDevice = Device.Desktop;

function steer(device: Device): void {
  const actions = new Set(held.values());
  core.steer(device, actions.has("up"), actions.has("down"), actions.has("left"), actions.has("right"));
}

/** The touch controls show while a finger was the last thing used. */
export function noteDevice(device: Device): void {
  const { classList } = document.body;
  lastDevice = device;
  classList.toggle("touch", device === Device.Touch);
  classList.toggle("thumbs", device === Device.Touch && !classList.contains("watching"));
}

export function press(device: Device, button: string, action: Action): void {
  noteDevice(device);
  if (action === "act" || action === "shift" || action === "pause") {
    core[action](device);
  } else if (isSignal(action)) {
    core.signal(device, signals[action]);
  } else {
    held.set(button, action);
    steer(device);
  }
}

export function release(device: Device, button: string): void {
  if (held.delete(button) && core.is_flying()) steer(device);
}

let wasFlying = false;

/** What is held as a game starts counts at once. */
export function carryHeldIntoGame(): void {
  const isFlying = core.is_flying() !== 0;
  if (isFlying && !wasFlying && held.size > 0) steer(lastDevice);
  wasFlying = isFlying;
}

export function releaseAll(): void {
  held.clear();
  core.release_all(Device.Desktop);
}
