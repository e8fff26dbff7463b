// The moves of a room's game, and the buttons that look back through them.

/** @import { Line } from "./line.js" */
/** @import { View } from "../element/view.js" */
import { STEPS } from "../arcade/controls.js";
import { rows, showCurrent } from "../arcade/moves.js";
import { iconButton } from "../arcade/widgets.js";
import { fill, html, setText, update } from "../dom.js";

/**
 * @param {View} view
 * @param {Line} line
 */
export function scoreSheet(view, line) {
  const [named, list] = [html("p", { class: "opening" }), html("ol", { tabindex: 0, "aria-label": "Moves played" })];
  const section = html("section", { class: "panel score", "aria-label": "Score sheet" }, named, list);
  const buttons = STEPS.map(([icon, label, action]) =>
    iconButton(icon, label, () => view.act(action), { class: "quiet bare" }),
  );
  let shown = "";

  function show() {
    if (!view.panel) return;
    const { record, played, can_redo, opening = "" } = view.panel;
    setText(update(named, { hidden: !opening, title: opening }), opening);
    buttons.forEach((button, index) => (button.disabled = index < 2 ? played === 0 : !can_redo));
    if (shown === (shown = JSON.stringify(record))) return;
    fill(
      list,
      rows(record, (node) => void line.request("look", { node }).catch(() => {})),
    );
    showCurrent(list);
  }

  return { section, steps: html("div", { class: "steps" }, ...buttons), show };
}
