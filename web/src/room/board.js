// A room's board. The server runs its component, and sends the JSON of each scene in terms of the last.

/** @import { Description, Values } from "../types.js" */
/** @import { Line } from "./line.js" */
import { html } from "../dom.js";
import { View } from "../element/view.js";
import { arcadeSetting } from "./shelf.js";

/**
 * @param {Description} game
 * @param {Line} line
 */
export function roomBoard(game, line) {
  const element = html("div", { controls: "game", hidden: true });
  const view = new View(
    element,
    game,
    // Its target may have gone from the scene while it was on its way, and then there is nothing to do.
    (input) => line.request("input", { input }).catch(() => {}),
    (_, { move }) => line.request("command", { line: move }),
    async (name) => (await fetch(`files/sounds/${game.name}/${name}.json`)).json(),
  );
  element.focus = () => view.focus();
  view.ownsPage = true;
  view.attach();
  view.rebind(arcadeSetting(`web.keys.${game.name}`) ?? {});
  /** @type {string[]} */
  let pieces = [];

  /** @param {Values} event */
  function draw({ text }) {
    pieces = text.flatMap((/** @type {string | number[]} */ stretch) =>
      typeof stretch === "string" ? stretch.split("{") : pieces.slice(...stretch),
    );
    view.show(JSON.parse(pieces.join("{")));
  }

  return { element, view, draw };
}
