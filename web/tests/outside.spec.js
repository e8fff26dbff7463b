// What others build: a game or another component of their own.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROGRAMS, ROOT, newHome, serveSocket, serveStatic } from "./sites.js";
import { expect, expectAccessible, message, target, test } from "./support.js";

test("a component with no display is played, replaced and kept", async ({ page, transport, problems }) => {
  test.skip(transport !== "socket" || !problems);
  const home = newHome(join(PROGRAMS, "circuit"));
  const site = await serveSocket(home);
  await page.goto(site.url);
  await page.getByRole("link", { name: "Logic circuit" }).click();
  const circuit = page.locator("main .table parlor-circuit");
  for (const outputs of ["000", "001"]) {
    await circuit.getByRole("textbox").pressSequentially("10\n");
    await expect(message(circuit)).toHaveText(`10 gives ${outputs}.`);
  }
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(message(circuit)).toHaveText("Took the move back.");
  await page.reload();
  await expect(circuit.locator("pre")).toContainText("q2=0 q1=0 q0=1");
  await expect(page.getByRole("button", { name: "Hint" })).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Options" }).click();
  await page.getByLabel("Netlist").fill(readFileSync(join(ROOT, "examples/circuit/netlists/adder.bench"), "utf8"));
  await page.getByRole("button", { name: "Start a new game" }).click();
  await expect(circuit.locator("pre")).toContainText("c4=");
  expect(await circuit.evaluate((element) => element.evaluate("0011 0101 0"))).toBe("01000");
  await page.goto("about:blank");
  await site.stop();
  home.remove();
});

test("an outside game is played against the computer, with its coach", async ({ page, transport, problems }) => {
  const home = newHome(join(PROGRAMS, "reversi"));
  const site = await (transport === "socket"
    ? serveSocket(home)
    : serveStatic(join(ROOT, "examples/reversi/dist/site")));
  await page.goto(site.url);
  await page.getByRole("link", { name: "Reversi" }).click();
  const game = page.locator("main .table parlor-reversi");
  await target(game, "d3").click();
  await expect(message(game)).toContainText("White plays");
  await page.reload();
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(message(game)).toContainText("it leaves the other side");
  expect(await game.evaluate((element) => element.history())).toHaveLength(2);
  await expectAccessible(page);
  await page.goto("about:blank");
  await site.stop();
  home.remove();
  expect(problems).toEqual([]);
});
