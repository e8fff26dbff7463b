// What every browser test starts from. Each runs once for each transport, and fails on any console error.

import { test as base, expect } from "@playwright/test";
import axe from "axe-core";
import { newHome, serveSocket, serveStatic } from "./sites.js";

export { expect };

export const test = base.extend({
  transport: ["socket", { option: true }],
  // eslint-disable-next-line no-empty-pattern
  async home({}, use) {
    const home = newHome();
    await use(home);
    home.remove();
  },
  async site({ transport, home }, use) {
    const site = await (transport === "socket" ? serveSocket(home) : serveStatic());
    await use(site);
    await site.stop();
  },
  baseURL: ({ site }, use) => use(site.url),
  async problems({ page }, use) {
    const problems = [];
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on(
      "request",
      (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || problems.push(request.url()),
    );
    await use(problems);
    expect(problems).toEqual([]);
  },
  /** Opens a game in the arcade, with these properties and perhaps a position, and gives its element. */
  arcade: ({ page, problems }, use) =>
    problems &&
    use(async (name, properties = {}, text = undefined) => {
      await page.goto(`./#/${name}`);
      const game = page.locator(`main .table parlor-${name}`);
      await game.evaluate(
        async (element, { properties, text }) => {
          await element.ready;
          Object.assign(element, properties);
          await (text ? element.open(text) : element.position());
        },
        { properties, text },
      );
      return game;
    }),
  /** Opens a page of this markup with the elements defined, and gives the first of them. */
  embed: ({ page, problems }, use) =>
    problems &&
    use(async (markup) => {
      await page.goto("examples/one-tag.html");
      await page.evaluate(async (markup) => {
        document.body.innerHTML = markup;
        await Promise.all([...document.body.querySelectorAll("*")].map((element) => element.ready));
      }, markup);
      return page.locator("body > *").first();
    }),
});

export const target = (game, id) => game.locator(`[data-target="${id}"]`);
export const message = (game) => game.locator('[part="message"]');
export const call = (game, method, params) => game.evaluate((element, args) => element.call(...args), [method, params]);

export async function expectPosition(game, position) {
  await expect.poll(() => call(game, "position")).toBe(position);
}

/** A point of a target on the screen, given as shares of its width and height. */
export async function pointOf(game, id, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await target(game, id).boundingBox();
  return { x: x + width * across, y: y + height * down };
}

/** Presses the mouse on one point and moves it to another, without letting go. */
export async function mouseCarry(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
}

export async function mouseDrag(page, from, to) {
  await mouseCarry(page, from, to);
  await page.mouse.up();
}

export async function touchDrag(page, from, to) {
  const screen = await page.context().newCDPSession(page);
  const at = (share) => [{ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.25, 0.5, 0.75, 1])
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Properties under which a game has a solution, and shows it slowly. */
export const solvable = (name) => ({ pace: 2000, ...(name === "klondike" && { deal: 2 }) });

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  expect(
    serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => `${node.html} ${node.failureSummary}`)}`),
  ).toEqual([]);
}
