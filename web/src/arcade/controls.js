// The buttons that stay in one place on the screen: those of play, and those that step through the record.

/** @import { Table } from "./game.js" */
import { html, update } from "../dom.js";
import { showNewGame } from "./new-game.js";
import { iconButton } from "./widgets.js";

/** @type {[import("./widgets.js").Icon, string, string][]} */
export const STEPS = [
  ["rewind", "To the start", "first"],
  ["back", "One move back", "back"],
  ["forward", "One move forward", "forward"],
  ["last", "To the last move", "last"],
];

/**
 * @param {Table} table
 * @param {HTMLElement} rest What a small screen has below its edge.
 */
function playing(table, rest) {
  const { game, button, watch } = table;
  const [undo, redo, hint, outlook, pause] = [
    button("undo", "Undo", "undo"),
    button("redo", "Redo", "redo"),
    update(button("bulb", "Hint", "hint"), { class: "accented", hidden: !game.coached }),
    update(button("eye", "Outlook", "outlook"), { hidden: !game.coached }),
    button("pause", "Pause", "pause"),
  ];
  watch((panel) => {
    const isOver = panel.status.state !== "playing";
    undo.disabled = !panel.can_undo;
    redo.disabled = !panel.can_redo;
    hint.disabled = isOver;
    update(outlook, { "aria-pressed": String(panel.live_outlook) });
    update(pause, { "aria-pressed": String(panel.paused), disabled: isOver || Boolean(panel.activity?.showing) });
  });
  const fresh = iconButton("plus", "New", () => showNewGame(table));
  const more = iconButton("down", "More", () => rest.scrollIntoView({ behavior: "smooth" }), { class: "onward" });
  return html("div", { class: "tiles playing" }, undo, redo, hint, outlook, pause, fresh, more);
}

/** @param {Table} table */
function stepping({ game, button, watch }) {
  const all = [...STEPS.map((step) => button(...step)), button("play", "Play through", "play_through")];
  const steps = all.map((step) => update(step, { class: "quiet bare" }));
  const row = html("div", { class: "steps", hidden: game.sides.length === 0 }, ...steps);
  watch(({ played, can_redo, status, replaying = false, lesson, activity }) => {
    row.hidden = Boolean(activity?.showing) || (game.sides.length === 0 && status.phase !== "study");
    steps[0].disabled = steps[1].disabled = played === 0;
    steps[2].disabled = steps[3].disabled = !can_redo;
    update(steps[4], { "aria-pressed": String(replaying), disabled: Boolean(lesson) || (played === 0 && !can_redo) });
  });
  return row;
}

/**
 * @param {Table} table
 * @param {HTMLElement} rest
 */
export function controls(table, rest) {
  return html("section", { class: "panel controls", "aria-label": "Moves" }, playing(table, rest), stepping(table));
}
