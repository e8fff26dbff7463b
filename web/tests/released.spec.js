// What a released element offered is still offered.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GAMES, ROOT } from "./sites.js";
import { call, expect, test } from "./support.js";

const surface = JSON.parse(readFileSync(join(ROOT, "tests/fixtures/v1/surface.json"), "utf8"));
const topNames = (owner) => surface[owner].filter((name) => !/[.=]/.test(name));
const PARTS = ["root", "board", "text", "keypad", "legend", "buttons", "button", "message", "cover"];

test("each element has its released attributes, properties, methods and parts", async ({ embed }) => {
  for (const name of GAMES) {
    const [properties, methods] = [topNames(`${name} properties`), topNames(`${name} methods`)];
    const element = await embed(`<parlor-${name}></parlor-${name}>`);
    const gone = await element.evaluate(
      (element, { attributes, members }) => [
        ...attributes.filter((name) => !element.constructor.observedAttributes.includes(name)),
        ...members.filter((name) => !(name in element)),
      ],
      {
        attributes: ["start", ...properties, ...properties.map((name) => name.replaceAll("_", "-"))],
        members: [...properties, ...methods, "ready", "save", "call", "act"],
      },
    );
    expect(gone, name).toEqual([]);
    for (const part of PARTS) await expect(element.locator(`[part~="${part}"]`).first(), part).toBeAttached();
  }
});

test("start, seed, persist and controls do what they did", async ({ embed }) => {
  const position = async (markup) => call(await embed(markup), "position");
  expect(await position('<parlor-hanoi start="CBA"></parlor-hanoi>')).toBe("CBA");
  const seeded = '<parlor-klondike seed="7"></parlor-klondike>';
  expect(await position(seeded)).toBe(await position(seeded));
  const kept = '<parlor-hanoi disks="3" persist controls="none"></parlor-hanoi>';
  const game = await embed(kept);
  await expect(game.getByRole("button", { name: "Hint" })).toBeHidden();
  await call(game, "play", { move: "A C" });
  expect(await game.evaluate((hanoi) => hanoi.move_disk("A", "C").catch((error) => error.cause))).toBe("smaller_disk");
  expect(await position(kept)).toBe("CAA");
});
