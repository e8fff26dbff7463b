// The keys of a game of reflexes, which stay under its board.

/** @import { Action } from "../types.js" */
import { html } from "../dom.js";

/** @type {Record<string, string>} */
const SIGNS = { Left: "←", Right: "→", Up: "↑", Down: "↓" };
const NAMES = { alone: "", left: "Player 1", right: "Player 2" };

/**
 * A key's name as players know it. One that was bound by its place has a code such as `KeyA` or `ShiftLeft`.
 * @param {string} key
 */
export function shownKey(key) {
  const plain = key.replace(/^(Key|Digit|Arrow)(?=.)/, "").replace(/^(.+)(Left|Right)$/, "$2 $1");
  return SIGNS[plain] ?? plain;
}

/**
 * A row for each player. Neighbours with one caption share it.
 * @param {Action[]} actions
 */
export function legendRows(actions) {
  return Object.entries(NAMES).flatMap(([player, name]) => {
    const own = actions.filter((action) => action.player === player && action.caption);
    const entry = (/** @type {string} */ caption) => {
      const keys = own.flatMap((action) => (action.caption === caption ? action.keys.slice(0, 1) : []));
      return html("span", {}, ...keys.map((key) => html("kbd", {}, shownKey(key))), caption);
    };
    const entries = [...new Set(own.map(({ caption }) => caption))].map(entry);
    return own.length > 0 ? [html("div", {}, name && html("b", {}, name), ...entries)] : [];
  });
}
