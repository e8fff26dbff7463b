// Measures the time from a click or a key to the frame that shows its result, over both transports: `npm run latency`.
// With `--thinking`, the coach is asked for a new outlook before each click. Games can be named too.

import { chromium } from "@playwright/test";
import { browserOptions, newHome, serveSocket, serveStatic } from "./sites.js";

const CLICKS = 100;
const KEYS = 200;
const IS_THINKING = process.argv.includes("--thinking");
const NAMED = process.argv.slice(2).filter((word) => !word.startsWith("--"));

/** Settles with the milliseconds from the next release of the mouse until the changed board has been painted. */
function timeNextClick(element) {
  window.latency = new Promise((resolve) => {
    const drawn = (began) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    // A reply is drawn before its events come, so by the click's event the board is up to date.
    const released = ({ timeStamp }) =>
      element.addEventListener("parlor-click", () => drawn(timeStamp), { once: true });
    element.addEventListener("pointerup", released, { once: true });
  });
}

/** The same from the next key until the falling piece has been painted elsewhere. */
function timeNextKey(element) {
  const across = () =>
    /M(\d+)/.exec(element.shadowRoot.querySelector('[data-key="ghost-1"] path').getAttribute("d"))[1];
  const before = across();
  window.latency = new Promise((resolve) => {
    function pressed({ timeStamp }) {
      element.addEventListener("parlor-render", function rendered() {
        if (across() === before) return;
        element.removeEventListener("parlor-render", rendered);
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
    }
    addEventListener("keydown", pressed, { once: true, capture: true });
  });
}

/** In a battle, so that the bot thinks and a second well is drawn meanwhile. */
async function timeKeys(page, game) {
  const times = [];
  await game.evaluate((element) => Object.assign(element, { mode: "battle", opponent: "computer" }).position());
  await page.keyboard.press("ArrowDown");
  for (let key = 0; key < KEYS; key++) {
    if (key % 50 === 0) await game.evaluate((element) => element.restart()).then(() => page.waitForTimeout(2000));
    await page.waitForTimeout(30 + (key % 17));
    await game.evaluate(timeNextKey);
    await page.keyboard.press(key % 2 ? "ArrowRight" : "ArrowLeft");
    times.push(await page.evaluate(() => window.latency));
  }
  return times;
}

async function timeClicks(page, game) {
  const times = [];
  for (let click = 0; click < CLICKS; click++) {
    const targets = await game.locator("[data-target]").all();
    const { x, y, width, height } = await targets[(click * 7) % targets.length].boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.waitForTimeout(30 + (click % 17));
    if (IS_THINKING) await game.evaluate((element) => element.call("outlook"));
    await game.evaluate(timeNextClick);
    await page.mouse.click(x + width / 2, y + height / 2);
    times.push(await page.evaluate(() => window.latency));
  }
  return times;
}

async function measure(page, game) {
  const hasTargets = (await game.locator("[data-target]").count()) > 0;
  const times = (await (hasTargets ? timeClicks : timeKeys)(page, game)).sort((a, b) => a - b);
  return [0.5, 0.99].map((share) => `${times[Math.ceil(share * times.length) - 1].toFixed(0)} ms`);
}

const [browser, home] = [await chromium.launch(browserOptions), newHome()];
console.log("| game | transport | median | 99th percentile |\n|---|---|---|---|");
for (const [transport, site] of Object.entries({
  WebSocket: await serveSocket(home),
  WebAssembly: await serveStatic(),
})) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(site.url);
  for (const hash of await page.locator("a.card").evaluateAll((cards) => cards.map((card) => card.hash))) {
    if (NAMED.length > 0 && !NAMED.includes(hash.slice(2))) continue;
    await page.goto(site.url + hash);
    const game = page.locator(`.table parlor-${hash.slice(2)}`);
    await game.evaluate((element) => element.ready);
    console.log(`| ${[hash.slice(2), transport, ...(await measure(page, game))].join(" | ")} |`);
  }
  await site.stop();
}
await browser.close();
home.remove();
