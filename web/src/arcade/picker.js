// Picking one game from a file that holds many.

/** @import { Table } from "./game.js" */
import { causeOf, fill, html, setText } from "../dom.js";
import { iconButton, showDialog } from "./widgets.js";

/** @param {Table} table */
export function showPicker({ element, view }) {
  const [list, note] = [html("ul", { class: "picker" }), html("p", { class: "faint", role: "status" })];
  const field = html("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search",
    oninput: () => show(0),
  });
  const more = html("button", { type: "button", onclick: () => show(list.childElementCount) }, "More");
  const dialog = showDialog("Games in this file", html("div", { class: "link" }, field), note, list, more);

  /** @param {{ index: number, title: string }} game */
  function item({ index, title }) {
    const refused = (/** @type {unknown} */ error) => setText(note, causeOf(error));
    const onclick = () => void element.call("pick_game", { index }).then(() => dialog.close(), refused);
    const attributes = { type: "button", onclick, "aria-current": index === view.panel?.collection?.current && "true" };
    return html("li", {}, html("button", attributes, html("small", {}, `${index + 1}`), title));
  }

  /** @param {number} from */
  async function show(from) {
    const { total, games } = await element.call("list_games", { matching: field.value, from });
    fill(list, [...[...list.children].slice(0, from), ...games.map(item)]);
    setText(note, total === 1 ? "1 game" : `${total.toLocaleString("en")} games`);
    more.hidden = list.childElementCount >= total;
  }

  void show(0);
}

/**
 * The button that brings the picker back, while there is something to pick from.
 * @param {Table} table
 */
export function pickerButton(table) {
  const button = iconButton("list", "Other games in this file", () => showPicker(table), { hidden: true });
  table.watch(({ collection }) => (button.hidden = !collection));
  return button;
}
