// Who is in the room, with their clocks or how far they have come.

/** @import { Player, Standing } from "./types.js" */
import { clock } from "../arcade/widgets.js";
import { fill, html, setText, update } from "../dom.js";

const SHORT_OF_TIME_MS = 20_000;

/** @param {number} left */
const countdown = (left) => (left < 10_000 ? `${clock(left)}.${Math.floor(left / 100) % 10}` : clock(left + 999));

/**
 * @param {Player} player
 * @param {boolean} isOwn
 */
function chip({ name, is_connected, is_to_move, note, clock_ms, progress }, isOwn) {
  const presence = is_connected ? "connected" : "away";
  return html(
    "li",
    { "data-to-move": is_to_move, "data-presence": presence },
    html("i", { role: "img", "aria-label": presence, title: presence }),
    html(
      "div",
      {},
      html("b", {}, html("bdi", {}, name), isOwn && html("span", { class: "faint" }, " (you)")),
      html("small", {}, is_connected ? note : [note, "away"].filter(Boolean).join(" · ")),
    ),
    clock_ms !== undefined && html("time", { role: "timer" }),
    progress !== undefined && html("progress", { value: progress, "aria-label": `${name}'s progress` }),
  );
}

export function playerList() {
  const list = html("ul", { class: "players", "aria-label": "Players", tabindex: 0 });
  /** @type {Player[]} */
  let shown = [];

  /** @param {Standing} standing */
  function show({ players, seat, is_race }) {
    shown = players;
    const awaited = !is_race && players.length < 2 && html("li", { class: "faint" }, "Waiting for a friend…");
    fill(update(list, { "data-race": is_race }), [...players.map((it) => chip(it, it.seat === seat)), awaited]);
  }

  /** @param {number} passed The milliseconds since the standing came. */
  function tick(passed) {
    for (const [index, time] of [...list.querySelectorAll("time")].entries()) {
      const left = Math.max((shown[index].clock_ms ?? 0) - (shown[index].is_clock_running ? passed : 0), 0);
      setText(update(time, { class: left < SHORT_OF_TIME_MS && "warning" }), countdown(left));
    }
  }

  return { list, show, tick };
}
