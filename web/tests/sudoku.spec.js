import { PHONE, expect, expectPosition, message, target, test } from "./support.js";

const PUZZLE = "..5..3..6...2.....43.....9..23..84.....6.5..25..37......7....8........2..4.9..53.";
const SOLUTION = "985413276761259843432786195623198457879645312514372968397521684156834729248967531";
const CHAINED = "971356428....9.76......29.51.35.......7.3.5.......43.73.56......1..85...7.8.2315.";
const NEARLY = `..${SOLUTION.slice(2, 80)}.`;
const MISSING = { r1c1: "9", r1c2: "8", r9c9: "1" };

const key = (game, name) => game.getByRole("button", { name, exact: true });

test("is solved with the mouse, with candidates under the pointer", async ({ arcade }) => {
  const game = await arcade("sudoku", {}, NEARLY);
  await target(game, "r9c9").hover();
  await expect(game.locator('[data-key="r9c9"] text')).toHaveText(["1"]);
  await expect(game.locator('[data-key="r1c1"] text')).toHaveCount(0);
  for (const [cell, digit] of Object.entries(MISSING)) {
    await target(game, cell).click();
    await key(game, digit).click();
  }
  await expect(message(game)).toHaveText("The puzzle is solved.");
});

test("is solved with the keyboard, with pencil marks and a clash on the way", async ({ page, arcade }) => {
  const game = await arcade("sudoku", { candidates: "none" }, NEARLY);
  await page.keyboard.type("m9m5");
  await expect(target(game, "r1c1")).toHaveAccessibleName("Row 1, column 1: 5, clashes");
  await page.keyboard.press("Backspace");
  await expect(target(game, "r1c1")).toHaveAccessibleName("Row 1, column 1: empty, pencilled 9");
  for (const key of ["9", "ArrowRight", "8", "ArrowLeft", "ArrowLeft", "ArrowUp", "1"]) await page.keyboard.press(key);
  await expectPosition(game, SOLUTION);
});

test("the coach finds a wrong digit, rewinds and solves", async ({ page, arcade }) => {
  const game = await arcade("sudoku", { pace: 0 }, PUZZLE);
  await page.getByRole("button", { name: "Outlook" }).click();
  await expect(page.locator(".verdict")).toContainText("You can still win");
  await page.keyboard.type("7");
  await expect(page.locator(".verdict")).toContainText("1 wrong digit");
  await page.getByRole("button", { name: "Review" }).click();
  await expect(page.locator(".review li")).toContainText(["r1c1=7"]);
  await page.getByRole("button", { name: "Rewind" }).click();
  await expectPosition(game, PUZZLE);
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(message(game)).toContainText("Look at box 5.");
  await page.keyboard.type("s");
  await key(game, "Show it").click();
  await expectPosition(game, SOLUTION);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("is solved by touch", async ({ arcade }) => {
    const game = await arcade("sudoku", {}, NEARLY);
    for (const [cell, digit] of Object.entries(MISSING)) {
      await target(game, cell).tap();
      await key(game, digit).tap();
    }
    await expectPosition(game, SOLUTION);
  });
});

test("a hint comes in three stages, and draws its chain", async ({ page, arcade }) => {
  const game = await arcade("sudoku", {}, CHAINED);
  for (const words of ["Look at ", "Two-string kite", "Ask again to play it."]) {
    await page.keyboard.type("h");
    await expect(message(game)).toContainText(words);
  }
  await expect(game.locator('[data-key="strong"]')).toBeVisible();
  await page.keyboard.type("h");
  await expect(game.locator('[data-key="strong"]')).toHaveCount(0);
});

test("marks several cells at once", async ({ arcade }) => {
  const game = await arcade("sudoku", { candidates: "none" }, PUZZLE);
  await key(game, "Select").click();
  for (const cell of ["r1c1", "r1c2"]) await target(game, cell).click();
  await key(game, "7").click();
  await expect(target(game, "r1c1")).toHaveAccessibleName("Row 1, column 1: empty, selected, pencilled 7");
  await expect(target(game, "r1c2")).toHaveAccessibleName("Row 1, column 2: empty, selected, pencilled 7");
});

test("deals a killer, and then the puzzle of the day that the program prints", async ({ arcade, home }) => {
  const game = await arcade("sudoku", { size: "6x6", layout: "killer" });
  await expect(target(game, "r1c1")).toHaveAccessibleName(/in the cage at r1c1 of sum \d+/);
  await key(game, "More…").click();
  await key(game, "Daily").click();
  await expect(message(game)).toContainText(/This is the easy puzzle of 2\d{3}-/);
  const [date] = (await message(game).textContent()).match(/\d{4}-\d\d-\d\d/);
  await expectPosition(game, home.run(["sudoku", "generate", "--daily", date]).trim());
});

/** Drags through the middles of some cells. */
async function sweep(page, game, cells) {
  for (const [index, cell] of cells.entries()) {
    const { x, y, width, height } = await target(game, cell).boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test("a drag selects, and SudokuPad's keys make corner marks, centre marks and colours", async ({ page, arcade }) => {
  const game = await arcade("sudoku", { candidates: "none" }, PUZZLE);
  await sweep(page, game, ["r1c1", "r2c2"]);
  await target(game, "r3c3").click({ modifiers: ["Control"] });
  for (const keys of ["Shift+Digit8", "Control+Digit1", "Control+Shift+Digit2"]) await page.keyboard.press(keys);
  for (const cell of ["r1c1", "r2c2", "r3c3"])
    await expect(target(game, cell)).toHaveAccessibleName(/: empty, selected, pencilled 1, corners 8, red$/);
  await expect(target(game, "r1c2")).toHaveAccessibleName("Row 1, column 2: empty");
});

test("a variant's title and rules stay text, and it is there after a reload", async ({ page, arcade }) => {
  const grid = Array.from({ length: 4 }, () => [{}, {}, {}, {}]);
  const puzzle = { size: 4, grid, title: "<img src=x>", ruleset: "<b>Bold</b>", odd: [{ cell: "R1C1" }] };
  await arcade("sudoku", {}, JSON.stringify(puzzle));
  await page.reload();
  await expect(page.locator(".about p")).toHaveText(["<img src=x>", "<b>Bold</b>", /^Odd cell: /]);
});

test("the editor draws a dragged line and counts the solutions", async ({ page, arcade }) => {
  const game = await arcade("sudoku", { size: "4x4" });
  for (const name of ["More…", "Own puzzle", "Constraints…"]) await key(game, name).click();
  await sweep(page, game, ["r1c1", "r1c4"]);
  await key(game, "Thermometer").click();
  await expect(page.locator(".facts")).toContainText("Solutions12");
});

test("a drill has its lesson and its answer", async ({ page, arcade }) => {
  const game = await arcade("sudoku", {}, PUZZLE);
  for (const name of ["More…", "Drills…", "Naked pair"]) await key(game, name).click();
  await expect(page.locator(".about")).toContainText("Two cells of a house");
  await key(game, "Show the answer").click();
  await expect(message(game)).toContainText("use up");
  await key(game, "Back to the game").click();
  await expectPosition(game, PUZZLE);
});

test("a file's puzzles go into the library, and a solved one is not lent again", async ({ page, arcade }) => {
  const game = await arcade("sudoku", {}, `${NEARLY}\n${CHAINED}\n`);
  await key(game, "Add file to library").click();
  await expect(message(game)).toHaveText("Added 2 puzzles; 0 already there.");
  await page.reload();
  await expect(target(game, "r1c1")).toBeVisible();
  await page.keyboard.type("b");
  await expect(message(game)).toHaveText("This puzzle is from your library.");
  for (const [cell, digit] of Object.entries(MISSING)) {
    await target(game, cell).click();
    await key(game, digit).click();
  }
  await expect(message(game)).toHaveText("The puzzle is solved.");
  await page.keyboard.type("b");
  await expect(message(game)).toContainText("no unsolved easy puzzle");
});
