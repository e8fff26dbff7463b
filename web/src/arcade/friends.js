// The arcade's part in rooms, where `parlor serve` gives out both: a way to them, and a home for their games.

/** @import { Description } from "../types.js" */
import { connection } from "../connection.js";
import { forget, hasRoomsAndArcade, recallAll } from "../room/shelf.js";
import { iconButton } from "./widgets.js";

/** @param {() => Description | undefined} current */
export function friendButton(current) {
  const go = () => location.assign(`rooms/${current() ? `#${current()?.name}` : ""}`);
  return hasRoomsAndArcade && iconButton("people", "Play a friend", go, { class: "quiet" });
}

/**
 * Moves the games that were finished in rooms into My games. One that cannot be kept now waits for the next visit.
 * @param {Description[]} games
 */
export function collectRoomGames(games) {
  for (const [name, document] of recallAll("finished:")) {
    const game = games.find(({ name }) => name === document.game);
    const keeping = game && connection(game).request("keep_from_room", { document });
    keeping?.then(
      () => forget(`finished:${name}`),
      () => {},
    );
  }
}
