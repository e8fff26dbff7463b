// The page of `parlor serve`: the lobby at `rooms/`, and a room at `rooms/ID`.

import { adoptPalette } from "../arcade/palette.js";
import { games } from "../catalogue.js";
import { lobby } from "./lobby.js";
import { roomPage } from "./page.js";
import { arcadeSetting } from "./shelf.js";

let visit = new AbortController();

/** @param {import("../types.js").Values} [opening] The parameters of `create`, for a room that is not there yet. */
function route(opening) {
  const id = location.pathname.split("/").at(-1);
  visit.abort();
  visit = new AbortController();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  document.querySelector("nav")?.replaceChildren();
  document.querySelector("main")?.replaceChildren(id ? roomPage(id, opening, visit.signal) : lobby(open));
  scrollTo(0, 0);
}

/**
 * @param {string} id
 * @param {import("../types.js").Values} opening
 */
function open(id, opening) {
  history.pushState(null, "", id);
  route(opening);
}

adoptPalette(games);
document.documentElement.style.colorScheme = arcadeSetting("web.theme") ?? "";
addEventListener("popstate", () => route());
route();
