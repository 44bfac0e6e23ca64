// Phones, gamepads, sound and settings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SIDEWAYS, UPRIGHT } from "./browsers";
import { openTab } from "./fixture";
import { startBots, startServer, until } from "./programs";
import { atBottom, atTop, drag, farRight, steer } from "./steering";

declare global {
  interface Window {
    /** What the page has asked of devices that a test machine lacks. */
    outputs: { vibrations: number; rumbles: number; loudest: number };
    pad: { index: number; axes: number[]; buttons: { pressed: boolean }[] };
  }
}

function attachDevices(): void {
  const outputs = (window.outputs = { vibrations: 0, rumbles: 0, loudest: 0 });
  const vibrationActuator = { playEffect: () => Promise.resolve(++outputs.rumbles) };

  window.pad = { index: 0, axes: [0, 0, 0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
  Object.assign(navigator, {
    vibrate: () => ++outputs.vibrations,
    getGamepads: () => [{ ...window.pad, vibrationActuator }],
  });
  window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
    override start(when: number) {
      outputs.loudest = Math.max(outputs.loudest, ...(this.buffer?.getChannelData(0) ?? []));
      super.start(when);
    }
  };
}

/** The names of those that are off the screen, too small for a thumb, or under something else. */
function findUnusable(selectors: string[]): string[] {
  return selectors.filter((selector) => {
    const element = document.querySelector(selector);
    const box = element?.getBoundingClientRect();
    return !box || box.width < 34 || box.height < 34 || box.left < 0 || box.top < 0 ||
      box.right > innerWidth || box.bottom > innerHeight ||
      !element?.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  });
}

for (const [way, viewport] of [["upright", UPRIGHT], ["sideways", SIDEWAYS]] as const) {
  void test(`a phone held ${way} flies, fires and vibrates, and neither scrolls nor zooms`, async () => {
    const server = await startServer("--mode", "campaign");
    startBots(server, 3);
    const tab = await openTab(`${server.url}play?name=Thumbs`, viewport, attachDevices);
    const { touchscreen } = tab.page;
    await tab.game("the crew", (game) => game.ships.length === 4);
    await tab.centreOf("[data-action=help]");

    assert.deepEqual(await tab.page.evaluate(findUnusable, ["canvas", "#crown", "[data-action=act]",
      "[data-action=left]", "[data-action=right]", "[data-action=thanks]", "#open-menu", "#open-invite"]), []);
    const crown = await tab.centreOf("#crown");
    await steer(tab, "Thumbs", atBottom, () => drag(tab, crown, 0, 60));
    await steer(tab, "Thumbs", atTop, () => drag(tab, crown, 0, -60));
    const thumb = await touchscreen.touchStart(...await tab.centreOf("[data-action=right]"));
    await tab.ship("Thumbs", "to fly right", farRight);
    await thumb.end();

    await until("a vibration", async () => {
      await tab.tap("[data-action=act]");
      return tab.page.evaluate(() => window.outputs.vibrations > 0);
    });
    await tab.tap("[data-action=thanks]");
    await tab.ship("Thumbs", "to say thanks", (ship) => /thanks/i.test(ship.signal));
    await tab.photograph(`phone-${way}`);

    const [x, y] = await tab.centreOf("canvas");
    const fingers = [await touchscreen.touchStart(x - 10, y), await touchscreen.touchStart(x + 10, y)];
    for (const spread of [30, 60, 90]) {
      await fingers[0].move(x - spread, y);
      await fingers[1].move(x + spread, y);
    }
    for (const finger of fingers) await finger.end();
    assert.deepEqual(await tab.page.evaluate(() => [scrollX, scrollY, visualViewport?.scale]), [0, 0, 1]);
  });
}

void test("a gamepad flies, rumbles and works the menu, which pauses a run of one", async () => {
  const server = await startServer();
  const tab = await openTab(`${server.url}play?name=Pad`, undefined, attachDevices);
  const push = (index: number) => tab.page.evaluate(async (i) => {
    for (const pressed of [true, false]) {
      window.pad.buttons[i].pressed = pressed;
      await new Promise(requestAnimationFrame);
    }
  }, index);

  await steer(tab, "Pad", atBottom, () => tab.page.evaluate(() => (window.pad.axes[1] = 1)));
  await tab.page.evaluate(() => (window.pad.axes[1] = 0));
  await until("a rumble", async () => {
    await push(0);
    return tab.page.evaluate(() => window.outputs.rumbles > 0);
  });
  await push(9);
  await tab.game("a pause", (game) => game.paused);
  await push(0);
  await tab.game("the run to go on", (game) => !game.paused);
});

void test("a key or a held click with a turn signals, and a long hold opens the menu", async () => {
  const server = await startServer();
  startBots(server, 1);
  const tab = await openTab(`${server.url}play?name=Ace`);
  const { mouse, keyboard } = tab.page;
  const says = (word: RegExp) => tab.ship("Ace", `to say ${word.source}`, (ship) => word.test(ship.signal));
  await tab.game("the crew", (game) => game.ships.length === 2);

  await keyboard.press("Digit3");
  await says(/thanks/i);
  await says(/^$/);

  // The page turns the wheel itself, since a busy machine would miss the time between hold and pause.
  await tab.page.evaluate(() => {
    addEventListener("mousedown", () => setTimeout(() => {
      dispatchEvent(new WheelEvent("wheel", { deltaY: 120, wheelDeltaY: -120 } as WheelEventInit));
    }, 800), { once: true });
  });
  await mouse.move(...await tab.centreOf("canvas"));
  await mouse.down();
  const { tick } = await tab.game();
  await tab.game("a while", (game) => game.tick > tick + 75);
  await mouse.up();
  await says(/help/i);

  await mouse.down();
  await tab.shows("#menu[open]", /Resume/);
  await mouse.up();
});

void test("sound starts at the first press, and every setting outlasts a reload", async () => {
  const server = await startServer();
  const tab = await openTab(`${server.url}play`, undefined, attachDevices);
  const shown = () => tab.page.$$eval("#settings input", (inputs) =>
    inputs.map((input) => (input.type === "checkbox" ? input.checked : input.value)));
  await tab.game();

  await tab.page.keyboard.press("KeyW");
  await until("sound", () => tab.page.evaluate(() => window.outputs.loudest > 0.02));

  await tab.page.keyboard.press("KeyP");
  await tab.centreOf("#leave");
  const before = await shown();
  for (const input of await tab.page.$$("#settings input")) {
    await input.press(await input.evaluate(({ type }) => type) === "range" ? "ArrowLeft" : "Space");
  }
  const changed = await shown();
  assert.deepEqual(changed.filter((value, i) => value === before[i]), []);
  await tab.photograph("desktop-menu");

  await tab.page.focus("#rename input");
  await Promise.all([new Promise((resolve) => tab.page.once("load", resolve)), tab.page.keyboard.type("Zoë\n")]);
  await tab.ship("Zoë", "to have the seat", (ship) => ship.seat === 0);
  assert.deepEqual(await shown(), changed);
  await tab.shows("aside", /Network/);
});
