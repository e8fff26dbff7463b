import {
  PHONE,
  call,
  expect,
  expectAccessible,
  message,
  mouseDrag,
  pointOf,
  target,
  test,
  touchDrag,
} from "./support.js";

const ENDGAME = "Talon: KD\nFoundations: TC QD JH QS\n<JC> <KS> QH\n<QC> KC\nKH\n:\n:\n:\n:";

/** A point on the strip at the top of a card, which no other card covers. */
async function gripOf(game, id) {
  const { x, y, width } = await target(game, id).boundingBox();
  return { x: x + width / 2, y: y + width / 6 };
}

const history = (game) => call(game, "history");
const expectHistory = (game, moves) => expect.poll(async () => (await history(game)).join(" ")).toBe(moves);

test("a deal is won by dragging", async ({ page, arcade }) => {
  test.slow();
  const game = await arcade("klondike", { deal: 2, pace: 0, auto_finish: false });
  await call(game, "solve");
  await expect.poll(async () => (await call(game, "status")).state).toBe("won");
  const solution = await history(game);
  // Each drag takes several round trips, so the opening is left as the coach played it.
  const opening = solution.length - 50;
  await call(game, "go_to", { moves: opening });

  for (const [index, move] of [...solution.entries()].slice(opening)) {
    const columns = (await call(game, "position")).split("\n").slice(-7);
    const [card, from, to] = [move.slice(0, 2), move[3], move[4]];
    const foundation = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" }[card[1]];
    if (move === "D") {
      await target(game, "stock").click();
    } else {
      const end = to === "F" ? foundation : columns[to - 1].slice(-2).replace(":", `column-${to}`);
      await mouseDrag(page, await gripOf(game, { W: "waste", F: foundation }[from] ?? card), await gripOf(game, end));
    }
    await expect.poll(async () => (await history(game))[index]).toBe(move);
  }
  expect((await call(game, "status")).state).toBe("won");
});

test("is played with double clicks and the keyboard", async ({ page, arcade }) => {
  const game = await arcade("klondike", {}, ENDGAME);
  await expectAccessible(page);
  await mouseDrag(page, await gripOf(game, "QH"), await gripOf(game, "KH"));
  await expect(message(game)).toContainText("cannot go on the king of hearts, which takes a black queen");
  await target(game, "QH").dblclick();
  await expectHistory(game, "QH:1F");
  await page.keyboard.type("dee24");
  await expectHistory(game, "QH:1F D KD:WF KC:24");
  await page.keyboard.type("a");
  await expect(page.locator(".result")).toContainText("You won!");
});

test("the arcade's coach is fair, and peeks on request", async ({ page, arcade }) => {
  const game = await arcade("klondike", { deal: 1 });
  await page.getByRole("button", { name: "Outlook" }).click();
  await expect(page.locator(".verdict")).toContainText(/Your chance is about \d+ in 10/, {
    timeout: 15_000,
  });
  await expect(page.getByRole("meter", { name: "Chance of winning" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Coach peeks" }).click();
  await expect(page.locator(".verdict")).toContainText("No way to win is left. The coach sees the hidden cards.");
  await page.getByRole("button", { name: "Deal of the day" }).click();
  await expect(message(game)).toContainText("Everybody gets the same cards.");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("is won by touch, by dragging and by tapping", async ({ page, arcade }) => {
    const game = await arcade("klondike", {}, ENDGAME);
    await touchDrag(page, await pointOf(game, "QH"), await pointOf(game, "KC"));
    await expectHistory(game, "QH:12");
    for (const id of ["KS", "spades"]) await target(game, id).tap();
    await expectHistory(game, "QH:12 KS:1F");
    await touchDrag(page, await gripOf(game, "KC"), await gripOf(game, "column-4"));
    await expect(page.locator(".result")).toContainText("You won!");
  });
});
