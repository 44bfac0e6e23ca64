// The menu, the invitation, passwords, notices, and the card that shows once a game has ended.
import { releaseAll } from "./buttons";
import { core, Device, textAt, withTexts } from "./core";
import { find, findAll, onClick, setText } from "./dom";
import { setPixelText } from "./pixel_art";
import type { Status } from "./status";
import { fingersAreInUse } from "./touch";

const NOTICE_MS = 8000;

const menu = find("#menu", HTMLDialogElement);
const invitation = find("#invite", HTMLDialogElement);
const password = find("#password", HTMLDialogElement);
const ending = find("#ending", HTMLDialogElement);
const passwordField = find("#password input", HTMLInputElement);
const notice = find("#notice", HTMLElement);

/** The invitation takes the menu's place, so that it too asks for a pause. */
let nextMenu = menu;
let failure: [title: string, sentence: string] | undefined;
let noticeTimer: number | undefined;

function open(dialog: HTMLDialogElement, title: string, sentence: string): void {
  setPixelText(find(`#${dialog.id} h2`, HTMLElement), title);
  setText(find(`#${dialog.id} .sentence`, HTMLElement), sentence);
  dialog.showModal();
}

function closeInCore(answer: string): void {
  withTexts((lend) => {
    core.close_dialog(lend(answer));
  });
}

function showNotice(sentence: string): void {
  setText(password.open ? find("#password .problem", HTMLElement) : notice, sentence);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => {
    setText(notice, "");
  }, NOTICE_MS);
}

export const dialogImports = {
  show_menu(): void {
    nextMenu.showModal();
    queueMicrotask(releaseAll); // once the core has returned
  },
  ask_password(title: number, help: number): void {
    passwordField.value = "";
    setText(find("#password .problem", HTMLElement), "");
    open(password, textAt(title), textAt(help));
  },
  show_notice(_title: number, sentence: number): void {
    showNotice(textAt(sentence));
  },
  show_failure(title: number, sentence: number): void {
    failure = [textAt(title), textAt(sentence)];
  },
};

export function updateDialogs({ ended, game }: Status): void {
  if (ended && !ending.open) {
    for (const dialog of [menu, invitation, password]) dialog.close();
    setText(find("#again", HTMLElement), failure ? "Try again" : "Play again");
    open(ending, ...(failure ?? ["See you", "You have left the game."]));
  }
  // A lone player's pause is sure to come.
  const isLive = game !== undefined && game.ships.length > 1 && !game.paused && !game.spectating && game.phase === "playing";
  for (const warning of findAll(".live")) warning.hidden = !isLive;
}

function openMenu(dialog: HTMLDialogElement): void {
  nextMenu = dialog;
  core.pause(fingersAreInUse() ? Device.Touch : Device.Desktop);
  nextMenu = menu;
}

/** `restart` joins the same game again. */
export function listenToDialogs(restart: () => void): void {
  onClick("#open-menu", () => {
    openMenu(menu);
  });
  onClick("#open-invite, #card", () => {
    openMenu(invitation);
  });
  onClick("#leave", () => {
    core.leave();
  });
  for (const dialog of [menu, invitation]) {
    dialog.addEventListener("close", () => {
      closeInCore("");
      // Or Space would press the button that opened it.
      if (document.activeElement instanceof HTMLElement && !ending.open) document.activeElement.blur();
    });
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog || (target instanceof Element && target.closest(".close"))) dialog.close();
    });
  }

  let answer = "";
  find("#password form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    answer = passwordField.value;
    password.close();
  });
  onClick("#password .close", () => {
    password.close();
  });
  password.addEventListener("close", () => {
    closeInCore(answer);
    answer = passwordField.value = "";
  });

  onClick("#again", () => {
    failure = undefined;
    ending.close();
    restart();
  });
}
