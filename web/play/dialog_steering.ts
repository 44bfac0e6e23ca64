// Dialogs without a pointer: by a gamepad, or by the wheel and one button.
import type { Action } from "./buttons";

const NOTCH = 120;
/** A hand on the wheel nudges the mouse. */
const POINTER_SLACK_PIXELS = 8;

const openDialog = () => document.querySelector<HTMLDialogElement>("dialog[open]");

export function steerDialog(dialog: HTMLDialogElement, action: Action): void {
  const controls = [...dialog.querySelectorAll<HTMLElement>("a, button, input, select, summary")]
    .filter((control) => control.offsetParent !== null);
  const at = controls.findIndex((control) => control === document.activeElement);
  const focused = controls.find((control) => control === document.activeElement);
  const step = action === "up" || action === "left" ? -1 : 1;

  if (action === "act") {
    focused?.click();
  } else if (action === "shift" || action === "pause") {
    dialog.close();
  } else if (focused instanceof HTMLInputElement && focused.type === "range" &&
      (action === "left" || action === "right")) {
    focused.stepUp(step);
    focused.dispatchEvent(new Event("change", { bubbles: true }));
  } else {
    controls[(at + step + controls.length) % controls.length]?.focus();
  }
}

/** From a turn of the wheel until the pointer moves, a click presses what has the focus. */
export function listenToCrownInDialogs(): void {
  const { classList } = document.body;
  const isCrownPress = (event: MouseEvent) =>
    event.isTrusted && event.detail > 0 && classList.contains("crown-steers") && openDialog() !== null;
  let turned = 0;
  let turnedAt = { x: 0, y: 0 };

  addEventListener("wheel", (event) => {
    const dialog = openDialog();
    if (!dialog || event.ctrlKey) return;
    event.preventDefault();
    turned -= (event as WheelEvent & { wheelDeltaY: number }).wheelDeltaY / NOTCH;
    for (; Math.abs(turned) >= 1; turned -= Math.sign(turned)) {
      steerDialog(dialog, turned < 0 ? "up" : "down");
      classList.add("crown-steers");
      turnedAt = { x: event.clientX, y: event.clientY };
    }
  }, { passive: false });
  for (const type of ["pointermove", "pointerdown"] as const) {
    addEventListener(type, ({ clientX, clientY }) => {
      if (Math.hypot(clientX - turnedAt.x, clientY - turnedAt.y) > POINTER_SLACK_PIXELS) classList.remove("crown-steers");
    });
  }
  addEventListener("mousedown", (event) => {
    if (isCrownPress(event)) event.preventDefault(); // or the focus would move
  }, { capture: true });
  addEventListener("click", (event) => {
    const dialog = openDialog();
    if (!dialog || !isCrownPress(event)) return;
    event.preventDefault();
    event.stopPropagation();
    steerDialog(dialog, "act");
  }, { capture: true });
  addEventListener("close", () => {
    classList.remove("crown-steers");
  }, { capture: true });
}
