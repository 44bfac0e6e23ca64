// The browser client's benchmark: its frame rate in a busy room, on a phone's screen and a slow CPU.
// Usage: web/tests/run web/tests/frame_rate.ts [SECONDS [THROTTLE]]
import { setTimeout as sleep } from "node:timers/promises";
import { launch, Tab, UPRIGHT } from "./browsers";
import { startBots, startServer, stopPrograms } from "./programs";

const SECONDS = Number(process.argv.at(2) ?? 30);
const THROTTLE = Number(process.argv.at(3) ?? 4);
const LATE_MS = 25;

declare global {
  interface Window {
    frameLog: { at: number; work: number }[];
  }
}

function timeFrames(): void {
  const request = requestAnimationFrame.bind(window);
  window.frameLog = [];
  window.requestAnimationFrame = (callback) => request((at) => {
    const start = performance.now();
    callback(at);
    window.frameLog.push({ at, work: performance.now() - start });
  });
}

async function measure(): Promise<void> {
  const browser = await launch.chromium();
  try {
    const server = await startServer("--start-wave", "119");
    startBots(server, 7);
    const tab = await Tab.open(browser, "about:blank", UPRIGHT, timeFrames);
    await tab.page.emulateCPUThrottling(THROTTLE);
    const opened = performance.now();
    await tab.page.goto(`${server.url}play`);
    await tab.game();
    const joinMs = performance.now() - opened;
    await tab.tap("[data-action=act]"); // starts the sound
    await tab.game("a full crew", (game) => game.ships.length === 8);

    const devtools = await tab.page.createCDPSession();
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    await tab.page.evaluate(() => (window.frameLog = []));
    await sleep(SECONDS * 1000);
    const { metrics } = await devtools.send("Performance.getMetrics");
    const frames = await tab.page.evaluate(() => window.frameLog);
    const gaps = frames.slice(1).map(({ at }, i) => at - frames[i].at);
    const work = frames.map((frame) => frame.work).sort((a, b) => a - b);
    const round = (value: number) => Number(value.toFixed(1));
    console.log(JSON.stringify({
      cpu_throttle: THROTTLE,
      join_ms: Math.round(joinMs),
      frames_per_second: round((1000 * gaps.length) / gaps.reduce((a, b) => a + b)),
      late_frames: gaps.filter((gap) => gap > LATE_MS).length,
      script_ms_median: round(work[work.length >> 1]),
      script_ms_p99: round(work[Math.floor(work.length * 0.99)]),
      cpu_ms_per_frame: round((1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN)) / frames.length),
      desyncs: (await tab.game()).desyncs,
    }));
  } finally {
    await browser.close();
    await stopPrograms();
  }
}

void measure();
