// Links, passwords, seats, and a server that hangs.
import assert from "node:assert/strict";
import { test } from "node:test";
import jsQR from "jsqr";
import type { Tab } from "./browsers";
import { openTab } from "./fixture";
import { askApi, type Server, startBots, startServer, until } from "./programs";

interface Room {
  name: string;
  mode: string;
  spectators: number;
  free_seats: number;
}

const roomsOf = (server: Server) => askApi<Room[]>(server, "rooms");

async function answer(tab: Tab, help: RegExp, password: string): Promise<void> {
  await tab.shows("#password[open]", help);
  await tab.page.keyboard.type(`${password}\n`);
}

async function scanCode(tab: Tab, selector: string): Promise<string | undefined> {
  const png = await (await tab.page.$(selector))?.screenshot({ encoding: "base64" });
  const { width, height, pixels } = await tab.page.evaluate(async (base64 = "") => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context?.drawImage(image, 0, 0);
    const data = context?.getImageData(0, 0, image.width, image.height).data ?? [];
    return { width: image.width, height: image.height, pixels: [...data] };
  }, png);
  return jsQR(Uint8ClampedArray.from(pixels), width, height)?.data;
}

void test("a link opens a room, whose code invites to it, within 300 KB from one server", async () => {
  const server = await startServer("--public-url", "https://example.org/fly/");
  const tab = await openTab(`${server.url}play?room=caf%C3%A9+%26+co&mode=survival&name=%3Cb%3EAce`);

  await tab.game("the wait for ready", (game) => game.phase === "waiting");
  assert.deepEqual((await roomsOf(server)).map((room) => [room.name, room.mode]), [["café & co", "survival"]]);
  await tab.shows("aside", /<b>Ace/);
  await tab.shows("#card", /example\.org/);
  await tab.photograph("desktop-waiting");
  assert.equal(await scanCode(tab, "#card .code"), "https://example.org/fly/play?room=caf%C3%A9+%26+co&mode=survival");

  const loads = await tab.page.evaluate(() => performance.getEntries()
    .filter((entry) => entry instanceof PerformanceResourceTiming)
    .map(({ name, transferSize }) => ({ name, transferSize })));
  const bytes = loads.reduce((sum, load) => sum + load.transferSize, 0);
  assert.deepEqual(loads.filter((load) => !load.name.startsWith(server.url)), []);
  assert.ok(bytes > 100000 && bytes <= 300000, `${bytes} bytes`);

  await tab.click("canvas");
  await tab.game("the run to start", (game) => game.phase === "playing");
});

void test("a reload keeps the seat, two tabs are two players, and Leave gives the seat up", async () => {
  const server = await startServer();
  const first = await openTab(`${server.url}play?name=first`);
  await first.game();
  const second = await openTab(`${server.url}play?name=second`);
  assert.equal((await second.game()).seat, 1);
  await first.ship("second");

  await first.page.keyboard.press("Escape");
  await first.click("#leave");
  await first.shows("#ending[open]", /You have left/);
  await until("a free seat", async () => (await roomsOf(server))[0].free_seats === 7);
  await first.page.close();

  // The first key and the first seat are both free now.
  await second.page.reload();
  assert.equal((await second.game()).seat, 1);
  assert.equal((await roomsOf(server))[0].free_seats, 7);
});

void test("passwords are asked for, and stay out of the link", async () => {
  const server = await startServer("--password", "sésame");
  startBots(server, 1, "--password", "sésame", "--room", "den", "--room-password", "inner");
  await until("the room", async () => (await roomsOf(server)).length === 1);
  const link = `${server.url}play?room=den`;
  const tab = await openTab(link);

  await answer(tab, /host of this server/, "wrong");
  await tab.shows("#password[open] .problem", /password/);
  await tab.photograph("desktop-password");
  await answer(tab, /host of this server/, "sésame");
  await answer(tab, /opened this room/, "inner");
  await tab.game("the bot's room", (game) => game.ships.length === 2);
  assert.equal(tab.page.url(), link);
  assert.doesNotMatch(await tab.page.evaluate(() => JSON.stringify([localStorage, sessionStorage])), /sésame|inner/);
});

void test("a room can be watched, and a link that cannot work says why", async () => {
  const server = await startServer();
  const tab = await openTab(`${server.url}play?room=den&watch=1`);

  await tab.shows("#ending[open]", /no such room|no room/i);
  startBots(server, 1, "--room", "den");
  await until("the room", async () => (await roomsOf(server)).length === 1);
  await tab.click("#again");
  assert.equal((await tab.game()).spectating, true);
  assert.equal((await roomsOf(server))[0].spectators, 1);
  await Promise.all([tab.page.waitForNavigation(), tab.click("#join")]);
  await tab.game("a seat", (game) => !game.spectating && game.room === "den");

  for (const [query, cause] of [["mode=chess", /modes are/], ["replay=123", /replay|run/i],
    [`name=${"x".repeat(17)}`, /16/]] as const) {
    await tab.page.goto(`${server.url}play?${query}`);
    await tab.shows("#ending[open] .sentence", cause);
  }
});

void test("a player comes back from a hidden tab, and from a hung server", async () => {
  const server = await startServer();
  const witness = await openTab(`${server.url}play?name=witness`);
  await witness.game();
  const tab = await openTab(`${server.url}play?name=Ace`);
  await witness.ship("Ace");

  const devtools = await tab.page.createCDPSession();
  const { windowId } = await devtools.send("Browser.getWindowForTarget");
  await devtools.send("Browser.setWindowBounds", { windowId, bounds: { windowState: "minimized" } });
  await witness.ship("Ace", "to be away", (ship) => ship.away);
  const { tick } = await witness.game();
  await witness.game("two seconds more", (game) => game.tick > tick + 120);
  await devtools.send("Browser.setWindowBounds", { windowId, bounds: { windowState: "normal" } });
  assert.equal((await witness.ship("Ace", "to be back", (ship) => ship.visible && !ship.away)).seat, 1);
  await tab.game("its own view to be back", (game) => !game.stalled);

  server.program.child.kill("SIGSTOP");
  await tab.shows("aside", /Reconnecting/);
  const { snapshots } = await tab.game();
  server.program.child.kill("SIGCONT");
  const { seat } = await tab.game("play to go on", (game) => game.snapshots > snapshots + 10 && !game.stalled);
  assert.equal(seat, 1);
});
