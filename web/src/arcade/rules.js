// A game's rules and keys.

/** @import { Table } from "./game.js" */
import { html } from "../dom.js";
import { showAbout } from "../element/controls.js";
import { keyList } from "./keys.js";
import { showDialog } from "./widgets.js";

const ABOUT_THE_COACH =
  "The coach is quiet until you ask. Hint suggests a move; ask again for more, and at last to play it. " +
  "Outlook says after every move how the game stands, and Rewind goes back to before it was lost. " +
  "Solution plays the game out, and the result is not counted as yours. Review lists the moves that mattered.";

/** @param {Table} table */
export function showRules(table) {
  const { game } = table;
  showDialog(
    `How to play ${game.title}`,
    ...game.rules.map((paragraph) => html("p", {}, paragraph)),
    ...(game.coached ? [html("h3", {}, "The coach"), html("p", {}, ABOUT_THE_COACH)] : []),
    html("h3", {}, "Keys"),
    ...keyList(table),
  );
}

/**
 * What there is to read about the puzzle on the table.
 * @param {Table} table
 */
export function aboutCard({ watch }) {
  const card = html("section", { class: "panel about", "aria-label": "This puzzle", tabindex: 0, hidden: true });
  watch(({ about }) => showAbout(card, about));
  return card;
}
