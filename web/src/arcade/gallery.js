// A card for each game, with a picture of it as it was left.

/** @import { Description } from "../types.js" */
import { games } from "../catalogue.js";
import { connection } from "../connection.js";
import { html, setText } from "../dom.js";
import { dashed } from "../element/attributes.js";
import { views } from "../element/element.js";

export function gallery() {
  return html(
    "div",
    { class: "gallery" },
    html("h1", {}, "Classic games, with a coach at your side."),
    html(
      "p",
      { class: "lead" },
      "Ask for a hint and get its reason. Find out if you can still win, or go back to where you could.",
    ),
    html("ul", {}, ...games.map(card)),
  );
}

/** @param {Description} game */
function card(game) {
  const picture = html("div", { class: "picture", inert: true });
  const state = html("span", { class: "state" }, "Play");
  showPicture(game, picture, state);
  const words = html("div", { class: "words" }, html("h2", {}, game.title), html("p", {}, game.tagline), state);
  return html("li", {}, html("a", { class: "card", href: `#/${game.name}` }, picture, words));
}

/**
 * @param {Description} game
 * @param {HTMLElement} picture
 * @param {HTMLElement} state
 */
async function showPicture(game, picture, state) {
  // The page that was just left saves its game first.
  await new Promise((resolve) => setTimeout(resolve));
  const save = await connection(game)
    .request("kept", { game: game.name })
    .catch(() => null);
  const element = document.createElement(`parlor-${dashed(game.name)}`);
  const start = save ? { start: JSON.stringify(save) } : { seed: "1" };
  for (const [name, value] of Object.entries({
    passive: "",
    controls: "none",
    "real-time": "off",
    "live-outlook": "off",
    ...start,
  })) {
    element.setAttribute(name, value);
  }
  element.addEventListener("parlor-ready", () => {
    const panel = views.get(element)?.panel;
    if (panel?.unfinished) setText(state, `Continue · ${panel.variant}`);
  });
  picture.append(element);
}
