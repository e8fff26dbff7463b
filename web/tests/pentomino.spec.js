import {
  PHONE,
  call,
  expect,
  expectAccessible,
  expectPosition,
  message,
  mouseCarry,
  mouseDrag,
  pointOf,
  target,
  test,
  touchDrag,
} from "./support.js";

/** The position of a 5×12 board whose rows begin like this. */
const board = (...rows) => Array.from({ length: 5 }, (_, y) => (rows[y] ?? "").padEnd(12, "#")).join("/");

test("a piece is dragged in with a preview, moved, and dragged back", async ({ page, arcade }) => {
  const game = await arcade("pentomino");
  await mouseCarry(page, await pointOf(game, "X"), await pointOf(game, "b2"));
  await expect(game.locator(".ghost")).toHaveCount(1);
  await page.mouse.up();
  await expectPosition(game, board("#X", "XXX", "#X"));
  await mouseDrag(page, await pointOf(game, "a2"), await pointOf(game, "b3"));
  await expectPosition(game, board("", "##X", "#XXX", "##X"));
  await mouseCarry(page, await pointOf(game, "I"), await pointOf(game, "c3"));
  await expect(game.locator(".blocked")).toHaveCount(1);
  await page.mouse.up();
  await expect(message(game)).toContainText("I would be overlapping X");
  await mouseDrag(page, await pointOf(game, "c3"), await pointOf(game, "X"));
  await expectPosition(game, board());
  await expectAccessible(page);
});

test("a piece is rotated and flipped while it is dragged", async ({ page, arcade }) => {
  const game = await arcade("pentomino");
  await mouseCarry(page, await pointOf(game, "L"), await pointOf(game, "a1"));
  await page.keyboard.type("xf");
  await expect(message(game)).toContainText("Holding L, way 8 of 8");
  await page.mouse.up();
  await expectPosition(game, board("LL", "#L", "#L", "#L"));
});

test("is played with the keyboard", async ({ page, arcade }) => {
  const game = await arcade("pentomino");
  for (const key of ["d", "d", "x", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expectPosition(game, board("#I", "#I", "#I", "#I", "#I"));
  await page.keyboard.press("Backspace");
  await expectPosition(game, board());
});

test("a search is aborted, and continues to the same solution and then the next", async ({ page, arcade }) => {
  const game = await arcade("pentomino", { pace: 0 });
  await call(game, "solve");
  await expect(message(game)).toHaveText("All twelve pieces fit.");
  const solution = await call(game, "position");
  await game.evaluate((element) => (element.pace = 10000));
  await call(game, "solve");
  await page.getByRole("button", { name: "Step" }).click();
  await expect(page.locator(".activity")).toContainText("Move 2");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator(".activity")).toBeHidden();
  expect((await call(game, "position")).match(/[A-Z]/g)).toHaveLength(10);
  await game.evaluate((element) => (element.pace = 0));
  await call(game, "continue");
  await expectPosition(game, solution);
  await game.getByRole("button", { name: "Next solution" }).click();
  await expect.poll(() => call(game, "position")).toMatch(new RegExp(`^(?!${solution})[A-Z/]+$`));
});

test("squares have the size that is asked for", async ({ embed }) => {
  const game = await embed('<parlor-pentomino square-size="30"></parlor-pentomino>');
  expect((await target(game, "a1").boundingBox()).width).toBeCloseTo(30, 0);
});

test("one element picks the pieces for another", async ({ page, problems }) => {
  await page.goto("examples/pentomino-picker.html");
  const [picker, game] = [page.locator("#picker"), page.locator("#board")];
  await target(game, "I").click();
  await expect(target(picker, "piece")).toHaveAttribute("aria-label", "Piece I, orientation 0");
  await target(picker, "piece").click();
  await expect(target(picker, "piece")).toHaveAttribute("aria-label", "Piece I, orientation 1");
  await target(game, "a1").click();
  await expectPosition(game, board(..."IIIII"));
  await target(game, "a4").click();
  await expectPosition(game, board());
  expect(problems).toEqual([]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("is played by dragging, and by tapping with the buttons", async ({ page, arcade }) => {
    const game = await arcade("pentomino");
    await touchDrag(page, await pointOf(game, "X"), await pointOf(game, "c2"));
    await expectPosition(game, board("##X", "#XXX", "##X"));
    await target(game, "I").tap();
    await game.getByRole("button", { name: "Rotate" }).tap();
    await target(game, "a5").tap();
    await expectPosition(game, board("I#X", "IXXX", "I#X", "I", "I"));
  });
});
