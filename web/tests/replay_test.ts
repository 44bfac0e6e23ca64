// A run that is stored in PostgreSQL, and played again in each browser and natively.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import type { Browser } from "puppeteer-core";
import type { Replay } from "../play/status";
import { DESKTOP, launch, Tab } from "./browsers";
import { askApi, BUILD, scratchFolder, startBots, startPostgres, startServer, stopPrograms, until } from "./programs";

declare global {
  interface Window {
    /** Stands in for the display: runs one frame, a sixtieth of a second after the last. */
    nextFrame(): void;
  }
}

const browsers: Partial<Record<keyof typeof launch, Browser>> = {};
let link: string;
let file: string;

before(async () => {
  const server = await startServer("--database", await startPostgres(), "--lives", "1", "--start-wave", "60");
  const chromium = (browsers.chromium = await launch.chromium());
  const bots = startBots(server, 1);
  const tab = await Tab.open(chromium, `${server.url}play?name=Ace`);

  await tab.game();
  browsers.firefox = await launch.firefox();
  // Into the enemies, to keep the run short.
  await tab.page.keyboard.down("ArrowRight");
  await tab.game("the results", (game) => game.phase === "results");
  await tab.photograph("desktop-results");
  const { id } = await until("the run's replay", async () =>
    (await askApi<{ id: string; replay: boolean }[]>(server, "runs")).find((run) => run.replay));
  await tab.page.close();
  await bots.stop();

  link = `${server.url}play?replay=${id}`;
  file = join(scratchFolder(), "run.replay");
  writeFileSync(file, new Uint8Array(await (await fetch(`${server.url}api/v1/replays/${id}`)).arrayBuffer()));
});

after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  await stopPrograms();
});

function takeOverFrames(): void {
  let callback: FrameRequestCallback | undefined;
  let now: number | undefined;

  window.requestAnimationFrame = (next) => ((callback = next), 0);
  window.nextFrame = () => callback?.((now = (now ?? performance.now()) + 1000 / 60));
}

/** Each frame's tick, and the FNV-1a hash of the canvas's red, green and blue. */
async function film(): Promise<[tick: number, hash: number][]> {
  const context = document.querySelector("canvas")?.getContext("2d");
  const frames: [number, number][] = [];

  for (let paused = false; !paused;) {
    window.nextFrame();
    const replay = window.crownfire?.status().replay;
    if (!replay || !context) {
      await new Promise((resolve) => setTimeout(resolve, 17));
      continue;
    }
    const colours = context.getImageData(0, 0, 84, 48).data.filter((_, i) => i % 4 !== 3);
    frames.push([replay.shown_tick, colours.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619) >>> 0, 2166136261)]);
    paused = replay.paused;
  }
  return frames;
}

for (const name of ["chromium", "firefox"] as const) {
  void test(`${name} draws every frame of a replay as the native code does`, async () => {
    const tab = await Tab.open(browsers[name] ?? assert.fail(), link, DESKTOP, takeOverFrames);
    const frames = await tab.page.evaluate(film);
    const input = frames.map(([tick]) => tick).join("\n");
    const native = execFileSync(join(BUILD, "tests/frame_hashes"), [file], { input }).toString();

    assert.ok(new Set(frames.map(([, hash]) => hash)).size > 100);
    assert.deepEqual(frames.map(([, hash]) => hash), native.trim().split("\n").map(Number));
    await tab.page.close();
  });
}

void test("a replay can be paused, sought and sped up", async () => {
  const tab = await Tab.open(browsers.chromium ?? assert.fail(), link);
  const replay = (what: string, holds: (replay: Replay) => boolean) => until(what, async () => {
    const shown = (await tab.status())?.replay;
    return shown && holds(shown) ? shown : undefined;
  });

  await tab.click("#replay-toggle");
  await replay("a pause", ({ paused }) => paused);
  await tab.click("#replay-position");
  const middle = await replay("the middle", ({ shown_tick, ticks }) => Math.abs(shown_tick / ticks - 0.5) < 0.01);
  await tab.photograph("desktop-replay");
  await tab.page.keyboard.press("ArrowLeft");
  await replay("five seconds earlier", ({ shown_tick }) => shown_tick === Math.max(middle.shown_tick - 300, 0));
  await tab.page.select("#replay-speed", "8x");
  await tab.click("#replay-toggle");
  await replay("the end", ({ tick, ticks, speed, speeds }) => tick === ticks && speeds[speed] === "8x");
});
