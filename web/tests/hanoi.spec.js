import {
  PHONE,
  expect,
  expectPosition,
  message,
  mouseCarry,
  mouseDrag,
  pointOf,
  target,
  test,
  touchDrag,
} from "./support.js";

test("is won with the mouse, by dragging and by clicking", async ({ page, arcade }) => {
  const game = await arcade("hanoi", { disks: 2 });
  await mouseDrag(page, await pointOf(game, "A"), await pointOf(game, "C"));
  await expectPosition(game, "CA");
  await mouseDrag(page, await pointOf(game, "A"), await pointOf(game, "C"));
  await expect(message(game)).toHaveText("Disk 2 cannot go on the smaller disk 1.");
  await target(game, "A").click();
  await expect(target(game, "A")).toHaveAttribute("aria-pressed", "true");
  for (const peg of "BCB") await target(game, peg).click();
  await expect(page.locator(".result")).toContainText("You won!Won 1 of 1 · best 3 moves");
  await page.getByRole("button", { name: "Play again" }).click();
  await expectPosition(game, "AA");
});

test("is won with the keyboard", async ({ page, arcade }) => {
  const game = await arcade("hanoi", { disks: 2 });
  for (const key of ["Enter", "ArrowLeft", "Space"]) await page.keyboard.press(key);
  await expect(message(game)).toHaveText("Disk 1 from A to C.");
  await expect(game.getByRole("button", { name: "Peg C: 1 disk, disk 1 on top" })).toBeFocused();
  await page.keyboard.type("abcb");
  await expect(message(game)).toHaveText("The tower is on peg B after 3 moves.");
});

test("a drag is called off by Escape, or by letting go elsewhere", async ({ page, arcade }) => {
  const game = await arcade("hanoi");
  await mouseCarry(page, await pointOf(game, "A"), await pointOf(game, "B"));
  await expect(game.locator(".parlor-destination")).toHaveCount(2);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await mouseDrag(page, await pointOf(game, "A"), { x: 5, y: 5 });
  await expect(game.locator(".parlor-destination, .parlor-dragged")).toHaveCount(0);
  await expectPosition(game, "AAAAAAAA");
});

test("a solution is watched, stepped and stopped", async ({ page, arcade }) => {
  const game = await arcade("hanoi", { disks: 4, pace: 10000 });
  await page.getByRole("button", { name: "Solution", exact: true }).click();
  await page.getByRole("button", { name: "Show it" }).click();
  await page.getByRole("button", { name: "Step" }).click();
  await expect(page.locator(".activity")).toContainText("Move 2 of 15");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator(".activity")).toBeHidden();
  await expectPosition(game, "CBAA");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("is won by touch, by dragging and by tapping", async ({ page, arcade }) => {
    const game = await arcade("hanoi", { disks: 2 });
    await touchDrag(page, await pointOf(game, "A"), await pointOf(game, "C"));
    await expectPosition(game, "CA");
    for (const peg of "ABCB") await target(game, peg).tap();
    await expectPosition(game, "BB");
  });
});
