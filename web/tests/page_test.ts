// The front page, served from PostgreSQL behind a proxy that can refuse or hold requests.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import type { Browser } from "puppeteer-core";
import { DESKTOP, launch, Tab, UPRIGHT } from "./browsers";
import { askApi, scratchFolder, type Server, startBots, startPostgres, startServer, stopPrograms, until } from "./programs";
import { startTlsProxy, type TlsProxy } from "./tls_proxy";

interface Run { id: string; board: string; level: string }
interface Room { name: string; players: { score: number }[] }

const SOLO_RUNS = 12;
const data = scratchFolder();
let browser: Browser;
let server: Server;
let proxy: TlsProxy;
let tab: Tab;
let soloBoard: string;
/** True if it has taken the request over. */
let intercept: ((path: string, answer: ServerResponse) => boolean) | undefined;

async function admin(route: string, body = {}, host = server, folder = data): Promise<void> {
  const headers = { Authorization: `Bearer ${readFileSync(join(folder, "admin-token"), "utf8").trim()}` };
  assert.ok((await fetch(`${host.hostUrl}api/v1/admin/${route}`, { method: "POST", headers, body: JSON.stringify(body) })).ok);
}

/** Bots play until they score, as a run must to be kept. Their rooms would wait for them if left open. */
async function recordRuns(count: number, host = server, folder = data): Promise<void> {
  const bots = startBots(host, count, "--skill", "survive");
  await until("every bot to score", async () => (await askApi<Room[]>(host, "rooms"))
    .filter((room) => room.players.some((player) => player.score > 0)).length === count);
  await bots.stop();
  for (const { name } of await askApi<Room[]>(host, "rooms")) await admin("close", { room: name }, host, folder);
}

/** A level that has a mode's name, and is won at once. */
async function winLevel(text: string): Promise<void> {
  const wins = async () => new Set((await askApi<Run[]>(server, "scores?level=endless")).map((run) => run.board)).size;
  const winsBefore = await wins();
  writeFileSync(join(data, "levels/endless.json"), JSON.stringify([{ type: "ShowMessage", timestamp: 0.1, text }]));
  await admin("reload");
  const bot = startBots(server, 1, "--level", "endless", "--room", text);
  await until("a win", async () => await wins() > winsBefore);
  await bot.stop();
  await admin("close", { room: text });
}

before(async () => {
  mkdirSync(join(data, "levels"));
  server = await startServer("--database", await startPostgres(), "--data", data, "--lives", "3", "--room-size", "1");
  proxy = await startTlsProxy(server.webPort, (path, answer) => intercept?.(path, answer) ?? false);
  [browser] = await Promise.all([launch.chromium(), recordRuns(SOLO_RUNS)]);
  await winLevel("ONE");
  await winLevel("TWO");
  // One by one, since a busy machine is slow to check scores.
  for (let count = 1; count <= SOLO_RUNS; count++) {
    const { board } = await until(`score ${count}`, async () => (await askApi<Run[]>(server, "scores?mode=endless"))
      .filter((run) => run.level === "").at(count - 1));
    soloBoard = `?board=${board}`;
  }
  startBots(server, 1, "--room", "<b>den", "--skill", "survive");
  tab = await Tab.open(browser, proxy.url);
});

afterEach(() => {
  intercept = undefined;
  assert.deepEqual([tab.faults, proxy.strays], [[], []]);
});

after(async () => {
  proxy.close();
  await stopPrograms();
  await browser.close();
});

const textsOf = (selector: string) =>
  tab.page.$$eval(selector, (all) => all.map((element) => element.textContent));
const counts = (selector: string, count: number) =>
  until(`${count} of ${selector}`, async () => (await textsOf(selector)).length === count);
const isShown = (selector: string) => tab.page.$eval(selector, (element) => element.checkVisibility());
const chosen = (name: string) => new URL(tab.page.url()).searchParams.get(name);
/** As coming back to the tab does. It saves waiting for the next round. */
const refresh = () => tab.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

async function open(query = ""): Promise<void> {
  await tab.page.goto(proxy.url + query);
  await until("the page to load", async () => !(await textsOf("main")).join().includes("Loading") &&
    (await textsOf("#runs > *")).length > 0);
}

const answerWith = (answers: Record<string, unknown>) => (path: string, answer: ServerResponse) => {
  const found = answers[/^\/api\/v1\/(\w+)/.exec(path)?.[1] ?? ""];
  if (found) answer.end(JSON.stringify(found));
  return found !== undefined;
};

void test("it leads with Play, gives the window's command, and opens a room", async () => {
  await open();
  await tab.shows("#command", new RegExp(`^crownfire ${server.address}$`));
  await tab.shows(".room", /^<b>den/);
  assert.equal(await isShown("#share"), false, "no friend can reach a server on loopback");
  assert.ok((await tab.centreOf("#play"))[1] < DESKTOP.height);
  await tab.photograph("page-desktop");
  await tab.page.type("#room", "Åsa & co");
  await tab.page.select("#room-mode", "rhythm");
  await Promise.all([tab.page.waitForNavigation(), tab.page.keyboard.press("Enter")]);
  await tab.game("the room", (game) => game.room === "Åsa & co");

  const visitor = tab;
  tab = await Tab.open(browser, proxy.url);
  await tab.shows("#rooms", /Åsa & co\s+Rhythm · getting ready/);
  await visitor.page.close();
  await tab.shows("#rooms", /^(?!.*Åsa).*1 empty room kept/s);
});

void test("boards, pages, searches and runs have links", async () => {
  await open(soloBoard);
  await counts("#scores tbody tr", 10);
  await tab.page.click("#scores .pager a:last-child");
  await counts("#scores tbody tr", SOLO_RUNS - 10);
  await tab.page.reload();
  await tab.shows("#scores tbody td", /^11$/);

  await tab.page.type("#player", "BOT12");
  await counts("#runs tbody tr", 1);
  await counts("#scores tbody tr", 1);
  await tab.shows("#rooms", /Nobody named “BOT12”/);
  const [rank] = await textsOf("#scores tbody td");
  await tab.page.click("#scores td.score a");
  await tab.page.reload();
  await tab.shows("#run", new RegExp(`Number ${rank} on its board\\s+bot12`));
  await tab.photograph("page-run");
  await tab.page.keyboard.press("Escape");
  await until("the run to close", async () => !await isShown("#run"));
  assert.deepEqual([chosen("run"), chosen("player")], [null, "BOT12"]);

  await open("?mode=survival&board=1&run=1");
  await tab.shows("#runs", /No run of this mode/);
  await tab.shows("#scores", /no such board/);
  await tab.shows("#run", /no such run/);
});

void test("a level's versions have labels of their own, and a slow board shows no other's rows", async () => {
  await open(soloBoard);
  await counts("#scores tbody tr", 10);
  const labels = await textsOf("#boards option");
  assert.equal(new Set(labels).size, 3);
  assert.equal(labels.filter((label) => /^Level “endless” · solo · seed 555 · version \w+/.test(label)).length, 2);
  assert.deepEqual(await textsOf("#scores .badge"), []);

  const [win] = await askApi<Run[]>(server, "scores?level=endless&limit=1");
  let release: (() => void) | undefined;
  intercept = (path, answer) => {
    if (path.includes(win.board)) release = () => answer.end(JSON.stringify([win]));
    return path.includes(win.board);
  };
  await tab.page.select("#boards", win.board);
  await tab.shows("#scores", /^Loading…/);
  assert.equal(chosen("board"), win.board);
  (await until("the request", () => release))();
  await tab.shows("#scores tbody", /won/i);
  await tab.page.goBack();
  await counts("#scores tbody tr", 10);
});

void test("a replay is saved, or the page says why not", async () => {
  const [run] = await askApi<Run[]>(server, "scores?limit=1");
  const downloadPath = scratchFolder();
  const session = await browser.target().createCDPSession();
  await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath, eventsEnabled: true });
  const saved = new Promise<void>((resolve) => session.on("Browser.downloadProgress", ({ state }) => {
    if (state === "completed") resolve();
  }));

  await open(`?run=${run.id}`);
  for (const [status, error] of [[404, "It is gone."], [503, "Try again soon."]] as const) {
    intercept = (path, answer) => path.includes("/replays/") && !!answer.writeHead(status).end(JSON.stringify({ error }));
    await tab.click("#download");
    await tab.shows("#download-status", new RegExp(`No download. ${error}`));
  }
  intercept = undefined;
  await tab.click("#download");
  await saved;
  assert.deepEqual(readFileSync(join(downloadPath, `crownfire-${run.id}.replay`)),
    Buffer.from(await (await fetch(`${server.url}api/v1/replays/${run.id}`)).arrayBuffer()));
});

void test("a refresh keeps the focus and the selection", async () => {
  await open();
  await tab.shows(".room", /den/);
  await tab.page.focus(".room a");
  await tab.page.$eval(".room li bdi", (name) => getSelection()?.selectAllChildren(name));
  const [before] = await textsOf(".room");
  await until("the room to change", async () => (await textsOf(".room"))[0] !== before);
  assert.deepEqual(await tab.page.evaluate(() => [document.activeElement?.textContent, String(getSelection())]),
    ["Watch", "bot1"]);
});

void test("a 429 blanks nothing, and a hung server's rooms are not shown as live", async () => {
  await open(soloBoard);
  await counts("#scores tbody tr", 10);
  intercept = (_, answer) => !!answer.writeHead(429, { "Retry-After": "1" }).end("<h1>Too Many Requests</h1>");
  await refresh();
  await tab.shows("#rooms", /busy. These are the rooms as of .*den/s);
  await tab.shows("#scores", /busy/);
  await counts("#scores tbody tr, #runs tbody tr", 20);
  intercept = undefined;
  await counts(".problem", 0);

  server.program.child.kill("SIGSTOP");
  await refresh();
  await tab.shows("#summary", /does not answer/);
  await counts(".room", 0);
  await counts("#scores tbody tr, #runs tbody tr", 20);
  await tab.photograph("page-hung");
  server.program.child.kill("SIGCONT");
  await refresh();
  await tab.shows("#rooms", /den/);
});

void test("a phone reaches the boards past 110 rooms, and the host's words and rooms are shown", async () => {
  const room = await until("a room", async () => (await askApi<Room[]>(server, "rooms")).find((r) => r.players.length > 0));
  const players = [...Array(8).keys()].map((i) => ({ name: `${"W".repeat(15)}${i}`, score: 123456 }));
  const [board, ...others] = (await askApi<{ id: string; entries: number }[]>(server, "boards")).sort((a, b) => b.entries - a.entries);
  intercept = answerWith({
    server: { ...await askApi<object>(server, "server"), name: "<i>The Roost", motd: "Be kind." },
    boards: [{ ...board, bots: true }, ...others.map((other) => ({ ...other, bots: false }))],
    rooms: [...[...Array(109).keys()].map((i) => ({ ...room, name: `room ${i}`, players })),
      { ...room, name: "lounge", standing: true, players: [], free_seats: 8 }],
  });
  await tab.page.setViewport(UPRIGHT);
  await open();
  await tab.shows("#welcome", /<i>The Roost\s+Be kind./);
  await tab.shows(".room", /lounge.*Join/s);
  await tab.shows("#scores", /won/i);
  assert.ok((await tab.centreOf("#play"))[1] < UPRIGHT.height);
  assert.ok((await tab.centreOf("#boards"))[1] < 3 * UPRIGHT.height);
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), UPRIGHT.width);
  await tab.photograph("page-phone");
});

void test("it says why runs are unranked", async () => {
  const folder = scratchFolder();
  const casual = await startServer("--seed", "random", "--data", folder);
  await recordRuns(1, casual, folder);
  await until("a run", async () => (await askApi<Run[]>(casual, "runs")).length > 0);
  await tab.page.goto(casual.url);
  await tab.shows("#unranked", /unranked.*non-standard lives and a random seed/);
  await tab.shows("#scores", /^No ranked scores.$/);
  await tab.shows("#runs", /Unranked: non-standard lives and a random seed/);
});

void test("with a password it says so, and leads to Play", async () => {
  const locked = await startServer("--password", "sesame");
  await tab.page.goto(locked.url);
  await tab.shows("#join", /has a password/);
  assert.deepEqual([await isShown("#play"), await isShown("#live")], [true, false]);
  await tab.photograph("page-password");
});
