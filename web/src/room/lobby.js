// Making a room, and finding the ones that this browser has a seat in.

/** @import { Description, Schema, Values } from "../types.js" */
import { choice } from "../arcade/new-game.js";
import { showDialog } from "../arcade/widgets.js";
import { games } from "../catalogue.js";
import { html } from "../dom.js";
import { nameField } from "./name.js";
import { recall, recallAll, remember, secret } from "./shelf.js";

/** @type {Record<string, Schema>} */
const CLOCKS = {
  minutes: { title: "Minutes each", enum: [null, 1, 3, 5, 10, 15, 30, 60], default: null },
  increment: { title: "Seconds added a move", enum: [0, 1, 2, 3, 5, 10, 30], default: 0 },
};
const MOST_ROOMS = 12;

/**
 * The properties that a room of this game offers.
 * @param {Description} game
 * @returns {[string, Schema][]}
 */
function offered({ sides, properties: { properties }, new_game_choices = [], race_choices = [] }) {
  const isOwn = (/** @type {string} */ name) => properties[name]["x-model"] && !(name in CLOCKS);
  if (sides.length > 0)
    return [
      ...Object.entries(CLOCKS),
      ...Object.entries(properties).filter(([name]) => new_game_choices.includes(name) && isOwn(name)),
    ];
  return race_choices.map(([name, allowed]) => {
    const values = allowed.map((value) => (/^\d+$/.test(value) ? Number(value) : value));
    const listed = typeof values[0] === "number" ? values.toSorted((a, b) => Number(a) - Number(b)) : values;
    return [
      name,
      values.length > 0 ? { title: properties[name].title, enum: listed, default: values[0] } : properties[name],
    ];
  });
}

/**
 * @param {Description} game
 * @param {(id: string, opening: Values) => void} open
 */
function showTerms(game, open) {
  const last = recall(`terms:${game.name}`) ?? {};
  const schemas = new Map(offered(game));
  const choices = [...schemas].map(([name, schema]) => choice(name, schema, last[name] ?? schema.default));
  const side = choice("side", { title: "You play", enum: [...game.sides, "either"] }, last.side ?? game.sides[0]);
  const name = nameField();

  function onsubmit() {
    const chosen = choices.map(({ name, read }) => /** @type {const} */ ([name, read()]));
    // A property that is left alone may follow another, as the length of a row does the size of the board.
    const properties = Object.fromEntries(chosen.filter(([name, value]) => value !== schemas.get(name)?.default));
    const named = game.sides.indexOf(String(side.read()));
    const seat = named >= 0 ? named : Math.floor(Math.random() * game.sides.length);
    remember(`terms:${game.name}`, { ...Object.fromEntries(chosen), side: side.read() });
    name.keep();
    open(secret(12), { game: game.name, properties, seat });
  }

  const footer = html("footer", {}, html("button", { class: "primary", autofocus: true }, "Make the link"));
  const rows = [name.row, game.sides.length > 0 && side.row, ...choices.map(({ row }) => row), footer];
  const title = game.sides.length > 0 ? `${game.title} with a friend` : `${game.title} as a race`;
  showDialog(title, html("form", { method: "dialog", class: "new-game", onsubmit }, ...rows));
}

function ownRooms() {
  const rooms = recallAll("seat:").filter(([, { title }]) => title);
  const item = (/** @type {[string, Values]} */ [id, { title, players, visited }]) =>
    html(
      "li",
      {},
      html(
        "a",
        { class: "card words", href: `./${id}` },
        html("h3", {}, title),
        html("p", {}, players),
        html("small", {}, new Date(visited).toLocaleString()),
      ),
    );
  const newest = rooms.toSorted(([, a], [, b]) => b.visited - a.visited).slice(0, MOST_ROOMS);
  return newest.length > 0 ? [html("h2", {}, "Your rooms"), html("ul", {}, ...newest.map(item))] : [];
}

/** @param {(id: string, opening: Values) => void} open */
export function lobby(open) {
  const card = (/** @type {Description} */ game) => {
    const attributes = { type: "button", class: "card words", onclick: () => showTerms(game, open) };
    return html("li", {}, html("button", attributes, html("b", {}, game.title), html("small", {}, game.tagline)));
  };
  const section = (/** @type {string} */ title, /** @type {Description[]} */ some) =>
    some.length > 0 ? [html("h2", {}, title), html("ul", {}, ...some.map(card))] : [];
  const asked = games.find(({ name }) => `#${name}` === location.hash);
  if (asked) queueMicrotask(() => showTerms(asked, open));
  history.replaceState(null, "", location.pathname);
  document.title = "Play a friend · Parlor";
  return html(
    "div",
    { class: "gallery lobby" },
    html("h1", {}, "Play a friend"),
    html("p", { class: "lead" }, "Choose a game and send the link. Nobody needs an account."),
    ...section(
      "One against one",
      games.filter(({ sides }) => sides.length > 0),
    ),
    ...section(
      "Race on the same deal",
      games.filter(({ sides }) => sides.length === 0),
    ),
    ...ownRooms(),
  );
}
