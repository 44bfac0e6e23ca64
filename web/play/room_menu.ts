// The menu's rows that kick, vote, lock and start. client/screens/room_actions.c says which there are.
import { core, withTexts } from "./core";
import { find, setText } from "./dom";
import type { RoomAction } from "./status";

/** As in proto/room_commands.h. */
const KICK = 1;
const START = 4;

const menu = find("#menu", HTMLDialogElement);
const section = find("#room", HTMLElement);
const list = find("#room-actions", HTMLElement);
const help = find("#room-help", HTMLElement);

interface Row {
  button: HTMLButtonElement;
  value: HTMLElement;
  action: RoomAction;
  /** A kick takes a second press. */
  asksAgain: boolean;
}

/** Kept between updates, so that the focus stays and a press never lands on another player. */
const rows = new Map<string, Row>();

const keyOf = ({ player, label }: RoomAction) => (player === "" ? `setting ${label}` : `player ${player}`);

function show({ button, value, action, asksAgain }: Row): void {
  const state = action.on === undefined ? action.value : action.on ? "On" : "Off";

  setText(value, asksAgain ? "Kick? Press again" : state);
  if (action.on !== undefined) button.setAttribute("aria-pressed", String(action.on));
  if (button === document.activeElement) setText(help, action.help);
}

function press(row: Row): void {
  row.asksAgain = row.action.kind === KICK && !row.asksAgain;
  show(row);
  if (row.asksAgain) return;
  withTexts((lend) => {
    core.command(row.action.kind, lend(row.action.player));
  });
  if (row.action.kind === START) menu.close();
}

function addRow(action: RoomAction): Row {
  const button = document.createElement("button");
  const label = document.createElement("span");
  const row = { button, value: document.createElement("b"), action, asksAgain: false };

  label.textContent = action.label;
  button.append(label, row.value);
  button.addEventListener("click", () => {
    press(row);
  });
  for (const event of ["focus", "pointerenter"]) {
    button.addEventListener(event, () => {
      setText(help, row.action.help);
    });
  }
  button.addEventListener("blur", () => (row.asksAgain = false));
  if (action.kind === START) list.prepend(button);
  else list.append(button);
  rows.set(keyOf(action), row);
  return row;
}

export function showRoomActions(actions: RoomAction[]): void {
  const keys = new Set(actions.map(keyOf));

  for (const [key, row] of rows) {
    if (keys.has(key)) continue;
    row.button.remove();
    rows.delete(key);
    setText(help, "");
  }
  for (const action of actions) {
    const row = rows.get(keyOf(action)) ?? addRow(action);
    row.action = action;
    row.asksAgain &&= menu.open;
    show(row);
  }
  section.hidden = actions.length === 0;
}
