// The settings' form. Each control is named for a key of the client's settings file.
import { core, textAt, withTexts } from "./core";
import { find } from "./dom";
import { isFirstVisit } from "./storage";

type Settings = Record<string, string | number | boolean>;

const form = find("#settings", HTMLElement);
const controls = [...form.querySelectorAll("input")];
const soundButton = find("#sound", HTMLButtonElement);

export const readSettings = (): Settings => JSON.parse(textAt(core.settings())) as Settings;

/** A checkbox with a value chooses between two words. */
function valueOf(control: HTMLInputElement): Settings[string] {
  if (control.dataset.off !== undefined) return control.checked ? control.value : control.dataset.off;
  if (control.type === "checkbox") return control.checked;
  return control.type === "range" ? control.valueAsNumber : control.value;
}

let volume = 0;
let volumeBeforeMuting = 6;

function show(): void {
  const settings = readSettings();
  for (const control of controls) {
    const value = settings[control.name];
    if (control.type === "checkbox") control.checked = value === true || value === control.value;
    else control.value = String(value);
  }
  volume = Number(settings.volume);
  document.body.classList.toggle("grid", settings.pixel_grid === true);
  document.documentElement.dataset.palette = String(settings.palette);
}

/** False if the client refuses them. */
export function changeSettings(changes: Settings): boolean {
  const json = JSON.stringify({ ...readSettings(), ...changes });
  const problem = textAt(withTexts((lend) => core.change_settings(lend(json))));
  show();
  return problem === "";
}

export function showSoundState(isBlocked: boolean): void {
  soundButton.classList.toggle("silent", isBlocked || volume === 0);
}

export function listenToSettings(): void {
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) changeSettings({ [target.name]: valueOf(target) });
  });
  addEventListener("storage", ({ key }) => {
    // The client takes in another tab's changes within a second.
    if (key?.endsWith("settings.json")) setTimeout(show, 1000);
  });
  // The press that first allows sound must not also mute it.
  let wasSilent = false;
  soundButton.addEventListener("pointerdown", () => (wasSilent = soundButton.matches(".silent")));
  soundButton.addEventListener("click", () => {
    volumeBeforeMuting = volume || volumeBeforeMuting;
    changeSettings({ volume: wasSilent || volume === 0 ? volumeBeforeMuting : 0 });
    wasSilent = false;
  });
  if (isFirstVisit && matchMedia("(prefers-reduced-motion: reduce)").matches) {
    changeSettings({ reduced_flashing: true });
  }
  show();
}
