// What the buttons at the top of a room open.

/** @import { Description } from "../types.js" */
/** @import { View } from "../element/view.js" */
/** @import { Line } from "./line.js" */
import { iconButton, showDialog } from "../arcade/widgets.js";
import { causeOf, html, setText } from "../dom.js";
import { isLive } from "../element/keyboard.js";
import { invitation } from "./invite.js";
import { nameField } from "./name.js";

/** @param {Line} line */
export const showInvitation = (line) => showDialog("Send this link", invitation(line));

/** @param {Line} line */
function showName(line) {
  const [name, problem] = [nameField(), html("p", { class: "warning", role: "status" })];
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    line.request("rename", { name: name.keep() }).then(
      () => dialog.close(),
      (error) => setText(problem, causeOf(error)),
    );
  }
  const footer = html("footer", {}, problem, html("button", { class: "primary" }, "Save"));
  const dialog = showDialog("Name", html("form", { onsubmit }, name.row, footer));
  dialog.querySelector("input")?.focus();
}

/**
 * @param {Description} game
 * @param {View} view
 */
function showRules(game, view) {
  const keys = view.actions
    .filter((action) => isLive(action, false) && view.offers(action.name))
    .map(({ label, keys }) => html("div", {}, html("dt", {}, label), html("dd", {}, html("kbd", {}, keys[0]))));
  const room = "In a room the coach is off, and the server judges every move.";
  const paragraphs = [...game.rules, room].map((words) => html("p", {}, words));
  showDialog(
    `How to play ${game.title}`,
    ...paragraphs,
    html("h3", {}, "Keys"),
    html("dl", { class: "keys" }, ...keys),
  );
}

/**
 * @param {Description} game
 * @param {View} view
 * @param {Line} line
 */
export function roomButtons(game, view, line) {
  return [
    iconButton("link", "Invite", () => showInvitation(line), { class: "quiet" }),
    iconButton("people", "Name", () => showName(line), { class: "quiet" }),
    iconButton("book", "Rules", () => showRules(game, view), { class: "quiet" }),
  ];
}
