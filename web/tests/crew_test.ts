// Chromium on plain http:// and Firefox behind a TLS proxy, in one room with a window and bots.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser } from "puppeteer-core";
import { LAN_HOST, launch, Tab } from "./browsers";
import { type GameWindow, startBots, startServer, startWindow, stopPrograms, until } from "./programs";
import { atBottom, atTop, drag, farRight, steer } from "./steering";
import { startTlsProxy, type TlsProxy } from "./tls_proxy";

const SMALL = { width: 900, height: 520 };

const browsers: Browser[] = [];
let tabs: Record<"chromium" | "firefox", Tab>;
let proxy: TlsProxy | undefined;
let gameWindow: GameWindow;
let link: string;

before(async () => {
  browsers.push(await launch.chromium(), await launch.firefox());
  const server = await startServer();
  proxy = await startTlsProxy(server.webPort);
  startBots(server, 2);
  gameWindow = await startWindow(server, "--name", "window");

  const chromium = await Tab.open(browsers[0], `http://${LAN_HOST}:${server.webPort}/play?name=chromium`, SMALL);
  const { room } = await chromium.game();
  link = `${server.url}play?room=${room}`;
  tabs = { chromium, firefox: await Tab.open(browsers[1], `${proxy.url}play?room=${room}&name=firefox`, SMALL) };
});

after(async () => {
  for (const browser of browsers) await browser.close();
  proxy?.close();
  await stopPrograms();
});

void test("a link is enough to join the window and the bots", async () => {
  for (const tab of Object.values(tabs)) {
    const { ships } = await tab.game("a crew of five", (game) => game.ships.length === 5);
    assert.deepEqual(ships.map((ship) => ship.name).sort(), ["bot1", "bot2", "chromium", "firefox", "window"]);
    await tab.shows("aside", /window/);
  }
  assert.equal(await tabs.chromium.page.evaluate(() => isSecureContext), false);
  await tabs.firefox.photograph("firefox");
});

for (const [name, other] of [["chromium", "firefox"], ["firefox", "chromium"]] as const) {
  void test(`${other} sees ${name} steer with the wheel, keys and a finger`, async () => {
    const tab = tabs[name];
    const { mouse, keyboard } = tab.page;
    const centre = await tab.centreOf("canvas");

    await mouse.move(...centre);
    await steer(tabs[other], name, atBottom, () => mouse.wheel({ deltaY: 240 }));
    await steer(tabs[other], name, atTop, () => mouse.wheel({ deltaY: -240 }));
    await steer(tabs[other], name, farRight, () => keyboard.down("KeyD"));
    await keyboard.up("KeyD");
    await steer(tabs[other], name, atBottom, () => drag(tab, centre, 0, 80));
  });
}

void test("both see the window steer, and agree with the server's checksums", async () => {
  gameWindow.xdotool("mousemove", "640", "300", "keydown", "Right");
  for (const tab of Object.values(tabs)) await tab.ship("window", "to fly right", farRight);
  gameWindow.xdotool("keyup", "Right");

  await until("the same places in both", async () => {
    const [one, two] = await Promise.all(Object.values(tabs).map(async (tab) =>
      JSON.stringify((await tab.game()).ships.filter((ship) => !ship.name.startsWith("bot")))));
    return one === two;
  });
  for (const tab of Object.values(tabs)) {
    const { snapshots, desyncs } = await tab.game();
    assert.ok(snapshots > 60);
    assert.equal(desyncs, 0);
  }
});

void test("the window's invitation has a code for the same room", async () => {
  // Past Resume and Signal
  gameWindow.xdotool("key", "Escape", "Down", "Down", "Return");
  assert.equal(await until("a code", () => gameWindow.scan()), link);
});

void test("behind a proxy, everything stays under the sub-path", () => {
  assert.deepEqual(proxy?.strays, []);
});
