import { PHONE, call, expect, expectAccessible, message, test } from "./support.js";

const column = async (game) => Number((await call(game, "position")).split(" ")[2]);
const steps = async (game) => (await call(game, "history")).filter((move) => !move.startsWith("tick"));

async function start(page, game, key = "z") {
  await page.keyboard.press(key);
  await expect.poll(() => call(game, "history")).not.toEqual([]);
}

test("two people see their keys and play a round to its end", async ({ page, arcade }) => {
  const game = await arcade("blocks", { mode: "battle" });
  await expect(game.locator('[part="legend"]')).toContainText(/Player 1admove.*Player 2←→move/);
  await expectAccessible(page);
  await start(page, game);
  for (const key of ["z", "Space", "l", ...Array(20).fill("Enter")]) await page.keyboard.press(key);
  expect((await steps(game)).slice(0, 4)).toEqual(["far_left", "drop", "2:far_right", "2:drop"]);
  await expect(message(game)).toHaveText("Player 2 tops out. Player 1 wins the round, which makes it 1–0.");
  await page.getByRole("button", { name: "Play again" }).click();
  await expect(game).toContainText("Player 1 ●○○");
});

test("a held key repeats, and leaving the window lets go of it and pauses", async ({ page, arcade }) => {
  const game = await arcade("blocks");
  await start(page, game);
  await page.keyboard.down("ArrowLeft");
  await expect.poll(() => column(game)).toBeLessThan(2);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await expect(game.locator('[part="cover"][data-opaque]')).toContainText("Paused");
  const before = await call(game, "position");
  await page.keyboard.press("p");
  await expect.poll(() => call(game, "position")).not.toBe(before);
  await page.keyboard.press("d");
  await page.waitForTimeout(400);
  expect(await column(game)).toBeGreaterThan(6);
});

test("the bot plays, and sounds reach the page's audio", async ({ page, arcade }) => {
  await page.addInitScript(() => {
    const { start } = window.AudioBufferSourceNode.prototype;
    window.heard = [];
    window.AudioBufferSourceNode.prototype.start = function (...times) {
      const isAudible = this.buffer.getChannelData(0).some((sample) => sample > 0.1 && sample < 1);
      if (isAudible) window.heard.push(this.loop ? "music" : "effect");
      start.apply(this, times);
    };
  });
  const game = await arcade("blocks", { mode: "battle", opponent: "computer", bot_pace: 300 });
  await start(page, game);
  await expect.poll(() => steps(game)).toContain("2:drop");
  await expect.poll(() => page.evaluate(() => [...new Set(window.heard)].sort())).toEqual(["effect", "music"]);
});

test("a gamepad steers", async ({ page, arcade }) => {
  const game = await arcade("blocks", { mode: "practice" });
  await page.evaluate(() => {
    const buttons = Array.from({ length: 16 }, (_, number) => ({ pressed: number === 1 }));
    navigator.getGamepads = () => [null, { buttons, axes: [-1, 0] }];
    dispatchEvent(new Event("gamepadconnected"));
  });
  await expect.poll(async () => (await steps(game)).slice(0, 3)).toEqual(["left", "cw", "left"]);
});

test("a key can be changed, and stays changed", async ({ page, arcade }) => {
  const game = await arcade("blocks", { mode: "practice" });
  await page.getByRole("button", { name: "Rules" }).click();
  await page.getByRole("button", { name: "Hold: c", exact: true }).click();
  await page.keyboard.press("z");
  await expect(page.getByRole("dialog")).toContainText("z is the key of “Rotate left”");
  await page.keyboard.press("j");
  await expectAccessible(page);
  await page.reload();
  await expect(game.locator('[part="legend"]')).toContainText("Jhold");
  await page.keyboard.press("j");
  await expect.poll(() => steps(game)).toEqual(["hold"]);
});

test("a saved game is the same game in the browser and in the program", async ({ page, arcade, home }) => {
  const game = await arcade("blocks", { start_level: 13, randomizer: "tgm", real_time: false });
  for (const move of ["tick 50", "left", "tick 77", "hold", "tick 333"]) await call(game, "play", { move });
  const load = { id: 1, method: "load", params: { document: await game.evaluate((element) => element.save()) } };
  const ask = { id: 2, method: "call", params: { component: 1, method: "position" } };
  const answers = home.run(["rpc"], `${JSON.stringify([load, ask])}\n`);
  expect(JSON.parse(answers.split("\n")[0])[1].result).toBe(await call(game, "position"));
  await expect(page.locator(".variant")).toHaveText("Marathon, level 13, TGM");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the well and its buttons fit the screen, and a button can be held", async ({ page, arcade }) => {
    const game = await arcade("blocks", { mode: "practice" });
    const left = game.getByRole("button", { name: "Move left" });
    await expect(left).toBeInViewport({ ratio: 1 });
    await game.getByRole("button", { name: "Hard drop" }).tap();
    const [{ x, y }, screen] = [await left.boundingBox(), await page.context().newCDPSession(page)];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 9, y: y + 9 }] });
    await expect.poll(async () => (await steps(game)).slice(0, 3)).toEqual(["drop", "left", "left"]);
  });
});
