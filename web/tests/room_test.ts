// An owner's rows and a vote in the menu, by the wheel and one button.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Tab } from "./browsers";
import { openTab } from "./fixture";
import { startBots, startServer, until } from "./programs";

async function openMenuByHolding(tab: Tab): Promise<void> {
  const [x, y] = await tab.centreOf("canvas");

  await tab.page.mouse.move(x / 4, y);
  await tab.page.mouse.down();
  await tab.shows("#menu[open]", /Resume/);
  await tab.page.mouse.up();
}

async function press(tab: Tab): Promise<void> {
  await tab.page.mouse.down();
  await tab.page.mouse.up();
}

async function choose(tab: Tab, row: RegExp): Promise<void> {
  await until(`the focus on ${row.source}`, async () => {
    await tab.page.mouse.wheel({ deltaY: 120 });
    return row.test(await tab.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return document.querySelector("#menu :focus")?.textContent ?? "";
    }));
  });
  await press(tab);
}

void test("an owner starts without the unready, locks, and kicks with a second press", async () => {
  const server = await startServer();
  const owner = await openTab(`${server.url}play?room=den&name=Ann`);
  await owner.shows("aside", /Owner: you/);
  const guest = await openTab(`${server.url}play?room=den&name=%3Cb%3EBob`);
  await guest.shows("aside", /Owner: Ann/);
  assert.deepEqual((await guest.game()).actions, []);

  await openMenuByHolding(owner);
  await choose(owner, /Lock room/);
  await guest.shows("aside", /locked/);
  await owner.photograph("room-owner");
  await choose(owner, /Start now/);
  await owner.game("the start", (game) => game.phase === "playing");

  await openMenuByHolding(owner);
  await choose(owner, /<b>Bob/);
  await owner.shows("#room-actions", /Press again/);
  await press(owner);
  await guest.shows("#ending[open]", /owner removed you/);
});

void test("a public room's menu casts a vote, and takes it back", async () => {
  const server = await startServer();
  startBots(server, 2);
  const tab = await openTab(`${server.url}play?name=Ann`);
  await tab.game("two to vote on", (game) => game.actions.length === 2);

  await openMenuByHolding(tab);
  await choose(tab, /bot1/);
  await tab.shows("#room-actions", /Undo 1\/2/);
  await tab.shows("aside", /Remove bot1\?/);
  await tab.photograph("room-vote");
  await press(tab);
  await tab.game("no votes", (game) => game.actions.every((action) => action.value === "Vote out"));
});
