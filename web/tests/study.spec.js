// Studying a record, and the kept games.

import { readFileSync } from "node:fs";
import { call, expect, expectAccessible, message, test } from "./support.js";

const PGN = `[White "Ann"]\n[Black "Bo"]\n[Result "1-0"]\n\n1. e4 {<b>Best</b>} e5 (1... c5 2. Nf3) 2. Nf3 Nc6 1-0

[White "Cy"]\n[Black "Di"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n`;
const PEOPLE = { white: "person", black: "person" };

async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await file.path(), "utf8").replace(/\s+/g, " ");
}

test("a tried move and a comment are saved with the whole file, and survive a reload", async ({ page, arcade }) => {
  const game = await arcade("chess");
  const sheet = page.getByRole("region", { name: "Score sheet" });
  await call(game, "open", { text: PGN });
  await expect(page.locator(".phase")).toHaveText("Study");
  await expect(sheet).toContainText("<b>Best</b>");
  await sheet.getByRole("button", { name: "e5", exact: true }).click();
  await call(game, "play", { move: "f4" });
  await page.keyboard.press(";");
  await page.getByRole("textbox", { name: "Comment" }).fill("Bold");
  await page.getByRole("combobox", { name: "Mark" }).selectOption("!?");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(sheet).toContainText("2. f4!? Bold");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Export" }).click();
  const file = await downloaded(page, page.getByRole("button", { name: "chess-all.pgn" }));
  expect(file).toContain("2. Nf3 (2. f4 $5 {Bold}) 2... Nc6 1-0");
  expect(file).toContain("Qh4# 0-1");
  await page.reload();
  await expect(sheet.locator("[aria-current]")).toHaveText("2. f4!?");
});

test("a finished game is there after a reload, and then in My games", async ({ page, arcade }) => {
  const game = await arcade("chess", PEOPLE);
  for (const move of ["f3", "e5", "g4", "Qh4"]) await call(game, "play", { move });
  await page.waitForTimeout(200);
  await page.reload();
  await page.getByRole("button", { name: "Play again" }).first().click();
  await expect.poll(() => call(game, "history")).toEqual([]);
  await page.waitForTimeout(200);
  await page.reload();
  await page.getByRole("button", { name: "My games" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Black won");
  await expectAccessible(page);
  expect(await downloaded(page, dialog.getByRole("button", { name: "Export" }))).toContain("Qh4# 0-1");
  await dialog.getByRole("button", { name: "Black won" }).click();
  await expect(page.locator(".phase")).toHaveText("Study");
  expect(await call(game, "history")).toHaveLength(4);
});

test("a database that refuses a game says so", async ({ page, transport, arcade }) => {
  test.skip(transport !== "static");
  const game = await arcade("chess", PEOPLE);
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
  }
  await call(game, "play", { move: "e4" });
  await expect(message(game)).toContainText("the browser's storage is full");
});

test("a typo in the options keeps the other changes", async ({ page, arcade }) => {
  const game = await arcade("chess");
  await page.getByRole("button", { name: "Options" }).click();
  await page.locator("#option-chess960").check();
  await page.locator("#option-fen").fill("nonsense");
  await page.getByRole("button", { name: "Start a new game" }).click();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("fen");
  await page.locator("#option-fen").fill("");
  await page.getByRole("button", { name: "Start a new game" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(game).toHaveJSProperty("chess960", true);
});
