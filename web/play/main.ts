// The play page: reads its link, starts the client, and drives it once a frame.
import { carryHeldIntoGame } from "./buttons";
import { core, Device, loadCore, textAt, withTexts } from "./core";
import { listenToDesktop } from "./desktop";
import { listenToCrownInDialogs } from "./dialog_steering";
import { dialogImports, listenToDialogs, updateDialogs } from "./dialogs";
import { find, onClick, setText } from "./dom";
import { pollGamepads, rumblePads } from "./gamepads";
import { inviteTo, prepareInvitation } from "./invitation";
import { drawPageArt } from "./pixel_art";
import { listenToReplayBar, showReplay } from "./replay_bar";
import { showRoomActions } from "./room_menu";
import { showPicture } from "./screen";
import { changeSettings, listenToSettings, readSettings, showSoundState } from "./settings";
import { updateSidebar } from "./sidebar";
import { socketImports } from "./sockets";
import { listenForFirstPress, queueSound, soundIsBlocked } from "./sound";
import type { Status } from "./status";
import { keepLock, storageImports } from "./storage";
import { fingersAreInUse, listenToTouch, vibrate } from "./touch";

/** The page's own words need not follow every frame. */
const STATUS_MS = 100;

const link = new URLSearchParams(location.search);
const asked = (name: string) => link.get(name) ?? "";
const readStatus = () => JSON.parse(textAt(core.status())) as Status;

/** A frame's time may be a little before a start that came first. */
let startedAt = 0;

function start(): void {
  startedAt = performance.now();
  keepLock();
  withTexts((lend) => {
    core.start(startedAt, lend(location.host), lend(asked("name")), lend(asked("room")),
      lend(asked("mode")), lend(asked("level")), asked("watch") === "1",
      lend(encodeURIComponent(asked("replay"))));
  });
  if (fingersAreInUse()) core.turn(Device.Touch, 0); // so that the hints are for touch
}

function showStatus(status: Status): void {
  const { game, replay } = status;
  const { classList } = document.body;

  // While a game redials it has no view for a moment, and the controls should stay put.
  if (game || status.ended) {
    classList.toggle("in-room", game !== undefined);
    classList.toggle("in-crew", game !== undefined && game.ships.length > 1);
    classList.toggle("large-crew", game !== undefined && game.ships.length > 4);
    classList.toggle("worlds", game?.has_worlds === true);
    setText(find("#fire-use", HTMLElement),
      { waiting: "ready", playing: "special", shop: "choose", results: "again" }[game?.phase ?? "playing"]);
  }
  classList.toggle("replaying", replay !== undefined);
  find("#screen", HTMLElement).style.setProperty("--rim", status.bezel);
  if (game) {
    const choices = [...link].filter(([key]) => key === "mode" || key === "level");
    inviteTo(game.room, Object.fromEntries(choices));
    setText(find("title", HTMLElement), `${game.room} · Crownfire`);
  }
  showRoomActions(game?.actions ?? []);
  showReplay(replay);
  showSoundState(soundIsBlocked());
  updateDialogs(status);
}

let statusShownAt = 0;

function onFrame(now: number): void {
  pollGamepads();
  carryHeldIntoGame();
  showPicture(core.step(Math.max(now, startedAt)));
  queueSound();
  updateSidebar();
  if (now - statusShownAt >= STATUS_MS) {
    statusShownAt = now;
    showStatus(readStatus());
  }
  requestAnimationFrame(onFrame);
}

/** A name is given on joining. A reload joins again, and finds the seat held. */
function listenToNameForm(): void {
  const field = find("#rename input", HTMLInputElement);

  field.value = asked("name") || String(readSettings().name);
  field.addEventListener("input", () => {
    field.setCustomValidity("");
  });
  find("#rename", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    if (!changeSettings({ name: field.value.trim() })) {
      field.setCustomValidity("A name has up to 16 printable characters, and must show something.");
      field.reportValidity();
      return;
    }
    link.delete("name");
    history.replaceState(null, "", `?${link.toString()}`);
    location.reload();
  });
}

function listenToHeader(): void {
  find("#full-screen", HTMLElement).hidden = !document.fullscreenEnabled;
  onClick("#full-screen", () => {
    void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  });
  // After a click, Space and Enter belong to the game again.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest<HTMLElement>("header button")?.blur();
  });
}

function showCrash(cause: unknown): void {
  setText(find("#notice", HTMLElement), `The game has stopped. Reload to try again. ${String(cause)}`);
}

async function main(): Promise<void> {
  await loadCore({
    ...socketImports,
    ...storageImports,
    ...dialogImports,
    rumble(heavyPercent: number, lightPercent: number, ms: number) {
      rumblePads(heavyPercent, lightPercent, ms);
      vibrate(heavyPercent + lightPercent, ms);
    },
  });
  drawPageArt();
  document.body.classList.toggle("watching", asked("watch") === "1" || asked("replay") !== "");
  listenToTouch();
  start();
  listenToDesktop();
  listenToSettings();
  listenToNameForm();
  listenToDialogs(start);
  listenToCrownInDialogs();
  listenToReplayBar();
  listenToHeader();
  listenForFirstPress();
  prepareInvitation();
  window.crownfire = { status: readStatus };
  document.body.classList.remove("loading");
  requestAnimationFrame(onFrame);
}

addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) showCrash(event.error);
});
main().catch(showCrash);
