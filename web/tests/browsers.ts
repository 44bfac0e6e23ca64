// Real browsers, and a tab with the play page in it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import puppeteer, { type Browser, type BrowserContext, type Page, type Viewport } from "puppeteer-core";
import type { Game, Ship, Status } from "../play/status";
import { BUILD, until } from "./programs";

/** Chromium takes this name for 127.0.0.1, and so treats it as it would a host in a LAN. */
export const LAN_HOST = "lan.test";

export const DESKTOP: Viewport = { width: 1280, height: 720 };
export const UPRIGHT: Viewport = { width: 390, height: 664, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
export const SIDEWAYS: Viewport = { ...UPRIGHT, width: 750, height: 342, isLandscape: true };

const pathOf = (command: string) => execFileSync("sh", ["-c", `command -v ${command}`]).toString().trim();

/** Neither can look up any name, so neither calls home. */
export const launch = {
  chromium: (): Promise<Browser> => puppeteer.launch({
    executablePath: pathOf("chromium"),
    acceptInsecureCerts: true,
    args: [
      "--disable-gpu", "--disable-quic", "--disable-component-update", "--no-proxy-server",
      `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  }),
  firefox: (): Promise<Browser> => puppeteer.launch({
    browser: "firefox",
    executablePath: pathOf("firefox-esr"),
    acceptInsecureCerts: true,
    timeout: 90000,
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
  }),
};

export class Tab {
  /** Exceptions, and whatever the page's security policy blocks. */
  readonly faults: string[] = [];

  private constructor(readonly page: Page) {
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => {
      if (/security.policy/i.test(message.text())) this.faults.push(message.text());
    });
  }

  /** In a window of its own, so that it is not hidden. `prepare` runs before the page's script. */
  static async open(browser: Browser | BrowserContext, url: string, viewport = DESKTOP, prepare?: () => void) {
    const tab = new Tab(await browser.newPage({ type: "window" }));
    await tab.page.setViewport(viewport);
    if (prepare) await tab.page.evaluateOnNewDocument(prepare);
    await tab.page.goto(url);
    return tab;
  }

  async status(): Promise<Status | undefined> {
    assert.deepEqual(this.faults, []);
    return this.page.evaluate(() => window.crownfire?.status());
  }

  async game(what = "a game", holds: (game: Game) => unknown = () => true): Promise<Game> {
    return until(what, async () => {
      const game = (await this.status())?.game;
      return game && holds(game) ? game : undefined;
    });
  }

  async ship(name: string, what = "to fly", holds: (ship: Ship) => boolean = (ship) => ship.visible): Promise<Ship> {
    return until(`${name} ${what}`, async () =>
      (await this.status())?.game?.ships.find((ship) => ship.name === name && holds(ship)));
  }

  async shows(selector: string, pattern: RegExp): Promise<void> {
    await until(`${pattern.source} in ${selector}`, async () => pattern.test(
      await this.page.evaluate((s) => document.querySelector<HTMLElement>(s)?.innerText ?? "", selector)));
  }

  async centreOf(selector: string): Promise<[number, number]> {
    const box = await until(`${selector} to show`, async () => (await this.page.$(selector))?.boundingBox());
    return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  }

  async click(selector: string): Promise<void> {
    await this.page.mouse.click(...await this.centreOf(selector));
  }

  async tap(selector: string): Promise<void> {
    await this.page.touchscreen.tap(...await this.centreOf(selector));
  }

  /** For a person to look at, in the build's screenshots/. */
  async photograph(name: string): Promise<void> {
    mkdirSync(join(BUILD, "screenshots"), { recursive: true });
    await this.page.screenshot({ path: join(BUILD, "screenshots", `${name}.png`) });
  }
}
