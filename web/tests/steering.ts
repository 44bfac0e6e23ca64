// Real input into one tab, and its effect as the server tells it to another.
import type { Ship } from "../play/status";
import type { Tab } from "./browsers";
import { until } from "./programs";

/** Farther from a ship's place of arrival than anything but steering takes it. */
export const atTop = (ship: Ship): boolean => ship.y <= 8;
export const atBottom = (ship: Ship): boolean => ship.y >= 38;
export const farRight = (ship: Ship): boolean => ship.x >= 40;

/** Repeats the input, since a ship that is shot down starts again. */
export async function steer(witness: Tab, name: string, arrived: (ship: Ship) => boolean, input: () => unknown) {
  await until(`${name} to be ${arrived.name}`, async () => {
    await input();
    const { ships } = await witness.game();
    return ships.some((ship) => ship.name === name && ship.visible && arrived(ship));
  });
}

export async function drag({ page }: Tab, [x, y]: [number, number], across: number, down: number) {
  const finger = await page.touchscreen.touchStart(x, y);
  for (let step = 1; step <= 4; step++) await finger.move(x + (across * step) / 4, y + (down * step) / 4);
  await finger.end();
}
