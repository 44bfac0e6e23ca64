// Three servers behind one public URL.
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { LAN_HOST, type Tab } from "./browsers";
import { openTab } from "./fixture";
import { askApi, type Server, startBots, startPostgres, startServer, until } from "./programs";
import { startTlsProxy } from "./tls_proxy";

interface Room { name: string; server: string; players: unknown[]; locked: boolean }

async function startFleet(context: TestContext) {
  const flags = ["--database", await startPostgres(), "--public-address", "127.0.0.1", "--fleet-address", "game.example.org"];
  const servers: Server[] = [];

  for (let i = 0; i < 3; i++) {
    servers.push(await startServer(...flags));
    await servers[i].program.prints(/in the fleet's (directory) as/);
  }
  const proxy = await startTlsProxy(servers[0].webPort);
  context.after(() => {
    proxy.close();
  });
  return { servers, proxy };
}

const listed = (server: Server, name: string, holds: (room: Room) => unknown = () => true) =>
  until(`the room ${name}`, async () => (await askApi<Room[]>(server, "rooms")).find((room) => room.name === name && holds(room)));

/** Fails unless snapshots keep coming, in step. */
async function flies(tab: Tab): Promise<void> {
  const { snapshots } = await tab.game();
  const game = await tab.game("a second's snapshots", (now) => now.snapshots > snapshots + 30 && !now.paused);
  assert.equal(game.desyncs, 0);
}

void test("one URL lists every server's rooms, opens them, and outlasts the relaying server and the room's", async (context) => {
  const { servers: [front, second, third], proxy } = await startFleet(context);
  startBots(front, 1, "--room", "near", "--room-password", "sesame");
  startBots(second, 2, "--room", "secret", "--room-password", "sesame");
  startBots(third, 3, "--room", "far");
  const owner = await openTab(`${third.url}play?room=club&name=Ann`);
  await owner.shows("aside", /Owner: you/);
  await owner.page.keyboard.press("Escape");
  await owner.click("#room-actions ::-p-text(Lock room)");
  await listed(front, "club", (room) => room.locked);
  await listed(front, "far", (room) => room.players.length === 3);
  await listed(front, "secret");

  const url = proxy.url.replace("127.0.0.1", LAN_HOST);
  const tab = await openTab(url);
  await tab.shows('.room[data-key="far"]', /bot3.*5 seats free\s+Watch\s+Join$/s);
  await tab.shows('.room[data-key="club"]', /Ann.*locked$/s);
  await tab.shows('.room[data-key="near"]', /^near\s+Endless · private\s+password · 7 seats free\s+Join$/);
  await tab.shows('.room[data-key="secret"]', /^secret\s+Endless · private\s+password · 6 seats free\s+Join$/);
  await tab.shows("#command", /^crownfire game.example.org$/);
  await tab.page.$eval("#live", (section) => {
    section.scrollIntoView();
  });
  await tab.photograph("page-fleet");

  await tab.page.goto(`${url}play?room=club`);
  await tab.shows("#ending[open]", /locked/);
  await owner.page.close();
  await tab.page.goto(`${url}play?room=secret`);
  await tab.shows("#password[open]", /opened this room/);
  await tab.page.keyboard.type("sesame\n");
  const { seat } = await tab.game("the private room", (game) => game.ships.length === 3);
  await flies(tab);
  assert.equal(await tab.page.$eval("input#link", (field) => field.value), `${url}play?room=secret`);

  proxy.port = third.webPort;
  await front.program.stop();
  await flies(tab);

  second.program.child.kill("SIGTERM");
  await tab.shows("aside", /room has moved/);
  await tab.photograph("moved");
  await flies(tab);
  assert.equal((await tab.game()).seat, seat);
  assert.equal((await listed(third, "secret", (room) => room.players.length === 3)).server, third.address);
});
