// Every screen of the arcade, under axe, in both themes.

import { GAMES } from "./sites.js";
import { call, expect, expectAccessible, solvable, test } from "./support.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const act = (game, action) => game.evaluate((element, action) => element.act(action), action);

test.beforeEach(({ transport }) => test.skip(transport === "static", "The screens do not depend on the transport."));

for (const [index, name] of GAMES.entries())
  test(`${name} is accessible in play, with its coach, and in study`, async ({ page, arcade }) => {
    await page.emulateMedia({ colorScheme: index % 2 ? "dark" : "light", reducedMotion: "reduce" });
    const game = await arcade(name, solvable(name));
    for (const dialog of ["New", "Options", "Rules"]) {
      await button(page, dialog).click();
      await expectAccessible(page);
      await button(page, "Close").click();
    }
    await call(game, "resume");
    await call(game, "play", { move: (await game.evaluate((element) => element.ask("hint"))).move });
    await button(page, "Outlook").click();
    await expect(page.locator(".verdict p")).toBeVisible();
    await expect(page.locator(".verdict")).not.toHaveAttribute("aria-busy");
    await expectAccessible(page);
    await button(page, "Outlook").click();
    await act(game, "solve");
    await expect(button(page, "Skip to the end")).toBeVisible();
    await expectAccessible(page);
    await button(page, "Stop").click();
    await call(game, "study");
    await expect(page.locator(".phase")).toHaveText("Study");
    await expectAccessible(page);
  });

for (const colorScheme of ["light", "dark"])
  test(`the dialogs, a lesson and the editors are accessible in the ${colorScheme} theme`, async ({ page, arcade }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const game = await arcade("chess", { black: "person" });
    await page.keyboard.type("f3e5g4Qh4");
    await button(page, "Review the game").click();
    await expect(page.locator(".review li").first()).toBeVisible();
    await expect(page.locator(".activity")).toBeHidden();
    await expectAccessible(page);
    for (const dialog of ["Comment", "My games", "Statistics", "Progress", "Paste", "Export", "Link"]) {
      await button(page, dialog).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await expectAccessible(page);
      await button(page, "Close").click();
    }
    for (const [action, words] of [
      ["learn", "Answer"],
      ["puzzle", "Answer"],
    ]) {
      await act(game, action);
      await expect(game.getByRole("button", { name: words })).toBeVisible();
      await expectAccessible(page);
    }
    for (const [name, action] of Object.entries({ checkers: "edit", sudoku: "own_puzzle" })) {
      await act(await arcade(name), action);
      await expect(page.locator(".phase")).toHaveText("Set up");
      await expectAccessible(page);
    }
    await page.goto("./");
    await expect(page.locator(".picture > *")).toHaveCount(GAMES.length);
    await expectAccessible(page);
  });
