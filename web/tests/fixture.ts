// One Chromium for a file of tests. Each test has storage and programs of its own.
import { after, afterEach, before, beforeEach } from "node:test";
import type { Browser, BrowserContext, Viewport } from "puppeteer-core";
import { launch, Tab } from "./browsers";
import { stopPrograms } from "./programs";

let browser: Browser;
let context: BrowserContext;

before(async () => (browser = await launch.chromium()));
beforeEach(async () => (context = await browser.createBrowserContext()));
afterEach(async () => {
  await context.close();
  await stopPrograms();
});
after(() => browser.close());

export const openTab = (url: string, viewport?: Viewport, prepare?: () => void): Promise<Tab> =>
  Tab.open(context, url, viewport, prepare);
