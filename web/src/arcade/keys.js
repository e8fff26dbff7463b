// The list of a game's keys, in which each can be changed.

/** @import { Action } from "../types.js" */
/** @import { Table } from "./game.js" */
import { connection } from "../connection.js";
import { causeOf, fill, html, setText } from "../dom.js";
import { isLive, isModifier, keyName } from "../element/keyboard.js";
import { shownKey } from "../element/legend.js";

const CURSOR = ["left", "right", "up", "down", "activate"];

/** @param {Table} table */
const settingOf = ({ game }) => `web.keys.${game.name}`;

/**
 * Gives the game the keys that the player chose before.
 * @param {Table} table
 */
export async function restoreKeys(table) {
  const kept = await connection(table.game)
    .request("get_setting", { name: settingOf(table) })
    .catch(() => null);
  if (kept?.constructor === Object) table.view.rebind(kept);
}

/** @param {Table} table */
export function keyList(table) {
  const { game, view } = table;
  const [list, notice] = [html("dl", { class: "keys" }), html("p", { class: "faint", role: "status" })];
  // A game of reflexes has no cursor.
  const actions = () => view.actions.filter(({ name }) => !(game.reflexes && CURSOR.includes(name)));

  /** @param {Record<string, string>} keys */
  function store(keys) {
    view.rebind(keys);
    show();
    const failed = (/** @type {unknown} */ error) => setText(notice, `It could not be saved: ${causeOf(error)}.`);
    connection(game)
      .request("set_setting", { name: settingOf(table), value: keys })
      .catch(failed);
  }

  /**
   * @param {Action} action
   * @param {KeyboardEvent} event
   */
  function capture(action, event) {
    const [key, button] = [keyName(event), /** @type {HTMLElement} */ (event.currentTarget)];
    if (button.ariaPressed !== "true" || key === "Tab" || (isModifier(event.code) && !action.player)) return;
    // Steering goes by the key's place, whatever the layout makes of it.
    const bound = (action.player && event.code) || key;
    event.preventDefault();
    const canMeet = (/** @type {Action} */ other) =>
      [false, true].some((isShared) => isLive(action, isShared) && isLive(other, isShared));
    // In a game of reflexes, steering may take the keys of study.
    const others = actions().filter(({ name, studies }) => name !== action.name && !(action.player && studies));
    const rival = others.find((other) => [key, bound].some((one) => other.keys.includes(one)) && canMeet(other));
    if (rival && key !== "Escape") return setText(notice, `${key} is the key of “${rival.label}”. Press another.`);
    if (key === "Escape") show();
    else store({ ...view.changedKeys, [action.name]: bound });
    /** @type {HTMLElement | null} */ (list.querySelector(`[data-action="${action.name}"]`))?.focus();
  }

  /** @param {Action} action */
  function entry(action) {
    const keys = action.keys
      .slice(0, 2)
      .map((key) => (action.player && /^[A-Z][a-z]+[A-Z\d]/.test(key) ? shownKey(key) : key));
    const attributes = {
      type: "button",
      class: "quiet",
      "data-action": action.name,
      "aria-pressed": "false",
      "aria-label": `${action.label}: ${keys.join(" ")}`,
      onclick() {
        button.ariaPressed = "true";
        button.focus();
        setText(notice, `Press the new key for “${action.label}”, or Escape.`);
      },
      onblur: () => void (button.ariaPressed = "false"),
      onkeydown: (/** @type {Event} */ event) => capture(action, /** @type {KeyboardEvent} */ (event)),
      // Space would click the button as it comes up.
      onkeyup: (/** @type {Event} */ event) => button.matches(":active") || event.preventDefault(),
    };
    const button = html("button", attributes, ...keys.flatMap((key) => [html("kbd", {}, key), " "]));
    return html("div", {}, html("dt", {}, action.label), html("dd", {}, button));
  }

  function show() {
    fill(list, actions().map(entry));
    setText(notice, "Choose a key to change it.");
  }

  show();
  return [notice, list, html("p", {}, html("button", { type: "button", onclick: () => store({}) }, "Reset the keys"))];
}
