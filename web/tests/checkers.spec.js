import {
  PHONE,
  call,
  expect,
  expectAccessible,
  expectPosition,
  message,
  mouseDrag,
  pointOf,
  target,
  test,
  touchDrag,
} from "./support.js";

/** Black's man on 1 must take three pieces, by 10 and 19 to 28. */
const TRIPLE = "B:W6,15,24,29:B1,4";
const AFTER = "W:W29:B4,28";

test("a multiple jump is played hop by hop, by its last square, and by keyboard", async ({ page, arcade }) => {
  const game = await arcade("checkers", { white: "person" }, TRIPLE);
  await expectAccessible(page);
  await expect(target(game, "1")).toHaveAccessibleName(/black man, must capture/);
  await target(game, "4").click();
  await expect(message(game)).toHaveText("Black must capture, with the piece on 1.");

  await mouseDrag(page, await pointOf(game, "1"), await pointOf(game, "10"));
  await expect(message(game)).toHaveText("Jump on to 19.");
  await expectPosition(game, TRIPLE);
  for (const id of ["19", "28"]) await target(game, id).click();
  await expectPosition(game, AFTER);
  await expect(message(game)).toHaveText("Black plays 1x10x19x28, taking 6, 15 and 24.");

  await page.keyboard.press("u");
  await expectPosition(game, TRIPLE);
  await mouseDrag(page, await pointOf(game, "1"), await pointOf(game, "28"));
  await expectPosition(game, AFTER);

  await page.keyboard.press("u");
  await expectPosition(game, TRIPLE);
  const walk = (across, along) => [...Array(3).fill(across), ...Array(6).fill(along), "Enter"];
  for (const key of [...walk("ArrowRight", "ArrowDown"), ...walk("ArrowLeft", "ArrowUp")])
    await page.keyboard.press(key);
  await expectPosition(game, AFTER);
});

test("the computer answers, and plays a small ending from its table", async ({ arcade }) => {
  const game = await arcade("checkers", { white: "computer", level: 8 }, "B:WK14,K15:BK1");
  for (const id of ["1", "5"]) await target(game, id).click();
  await expect.poll(async () => (await call(game, "history")).length).toBe(2);
  await call(game, "outlook");
  await expect(message(game)).toContainText("White can force a win in");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a multiple jump is played by dragging and tapping", async ({ page, arcade }) => {
    const game = await arcade("checkers", { white: "person" }, TRIPLE);
    await touchDrag(page, await pointOf(game, "1"), await pointOf(game, "10"));
    await expect(message(game)).toHaveText("Jump on to 19.");
    await target(game, "28").tap();
    await expectPosition(game, AFTER);
  });
});
