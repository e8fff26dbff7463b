// A room's page: the board, the players, and what can be done.

/** @import { Description, Values } from "../types.js" */
/** @import { Icon } from "../arcade/widgets.js" */
/** @import { Line } from "./line.js" */
/** @import { Choice, Standing } from "./types.js" */
import { forwardKeys } from "../arcade/forwarding.js";
import { clock, iconButton } from "../arcade/widgets.js";
import { causeOf, fill, html, setText, update } from "../dom.js";
import { roomBoard } from "./board.js";
import { roomButtons, showInvitation } from "./dialogs.js";
import { invitation } from "./invite.js";
import { playerList } from "./players.js";
import { recordKeeper } from "./record.js";
import { scoreSheet } from "./sheet.js";

/** @type {Record<string, Icon>} */
const ICONS = { start: "play", resign: "flag", draw: "equal", take_back: "undo", rematch: "restart", decline: "close" };
/** @type {[Icon, string, string][]} */
const OWN_MOVES = [
  ["undo", "Undo", "undo"],
  ["restart", "Restart", "restart"],
];
const PLACES = { take_back: "Take back", draw: "Offer draw", resign: "Resign" };

/**
 * While two play, each choice keeps its place, so that none moves under a finger. A refusal borrows a free one.
 * @param {Choice[]} choices
 * @returns {Choice[]}
 */
function inPlaces(choices) {
  if (!choices.some(({ method }) => method === "resign")) return choices;
  const others = choices.filter(({ method }) => !(method in PLACES));
  return Object.entries(PLACES).map(
    ([method, label]) =>
      choices.find((choice) => choice.method === method) ?? others.shift() ?? { method, label, is_urgent: false },
  );
}

/**
 * @param {string} id
 * @param {Description} game
 * @param {Line} line
 * @param {AbortSignal} signal
 */
export function roomTable(id, game, line, signal) {
  const { element, view, draw } = roomBoard(game, line);
  const [players, sheet, record] = [playerList(), scoreSheet(view, line), recordKeeper(id, game, line, showButtons)];
  const [terms, facts, time] = [html("span", { class: "variant" }), html("dl", { class: "facts" }), html("dd")];
  const notice = html("p", { class: "notice", role: "status" });
  const [buttons, waiting] = [html("div", { class: "tiles playing" }), html("div", { class: "waiting" })];
  /** @type {Standing | undefined} */
  let standing;
  /** @type {HTMLDialogElement | undefined} */
  let invited;
  let [heardAt, shownButtons] = [NaN, ""];

  /** @param {Choice} choice */
  function choose({ method, label, question }) {
    const send = () => void line.request(method).catch((error) => view.refuse(causeOf(error)));
    if (question && !element.hidden) view.confirm(question, label, send);
    else send();
  }

  /** A button stays while it is the same, so that it keeps the focus and a finger that is on it. */
  function showButtons() {
    const [choices, own] = [standing?.choices ?? [], OWN_MOVES.filter(([, , action]) => view.offers(action))];
    const now = JSON.stringify([choices, element.hidden || own, record.buttons().length]);
    if (now === shownButtons) return;
    shownButtons = now;
    const button = (/** @type {Choice} */ choice) =>
      iconButton(ICONS[choice.method] ?? "play", choice.label, () => choose(choice), {
        class: choice.is_urgent && "accented",
        disabled: !choices.includes(choice),
      });
    const act = (/** @type {string} */ action) => () => (element.focus(), view.choose(action));
    const moves = element.hidden ? [] : own.map(([icon, label, action]) => iconButton(icon, label, act(action)));
    const row = standing?.is_race ? choices : inPlaces(choices);
    fill(buttons, [...moves, ...row.map(button), ...record.buttons()]);
  }

  function tick() {
    if (!standing || Number.isNaN(heardAt)) return;
    const passed = performance.now() - heardAt;
    players.tick(passed);
    if (standing.race_ms !== undefined) setText(time, clock(Math.max(standing.race_ms + passed, 0)));
    const count = waiting.querySelector(".count");
    if (count) setText(count, String(Math.max(Math.ceil(-((standing.race_ms ?? 0) + passed) / 1000), 1)));
  }

  /** @param {Standing} next */
  function showStanding(next) {
    const { phase, is_race, watchers, seat } = next;
    if (phase !== standing?.phase) {
      invited?.close();
      invited = phase === "waiting" && !is_race && seat !== null ? showInvitation(line) : undefined;
      fill(waiting, [
        is_race && (phase === "waiting" ? invitation(line) : html("p", { class: "count", role: "timer" })),
      ]);
    }
    if (is_race && ["waiting", "counting"].includes(phase)) [element.hidden, waiting.hidden] = [true, false];
    else waiting.hidden = true;
    [standing, heardAt] = [next, performance.now()];
    view.interrupt("");
    players.show(next);
    setText(terms, watchers > 0 ? `${next.terms} · ${watchers} watching` : next.terms);
    setText(update(notice, { "data-urgent": next.choices.some(({ is_urgent }) => is_urgent) }), next.notice);
    const isOwnTurn = phase === "playing" && next.players.some((it) => it.is_to_move && it.seat === seat);
    document.title = `${isOwnTurn ? "Your move · " : ""}${game.title} · Parlor`;
    void record.hear(next);
    showButtons();
    showFacts();
    tick();
  }

  function showFacts() {
    const fact = (/** @type {string} */ label, /** @type {HTMLElement} */ value) =>
      html("div", {}, html("dt", {}, label), value);
    const own = element.hidden
      ? []
      : (view.panel?.facts ?? []).map(({ label, value }) => fact(label, html("dd", {}, value)));
    fill(facts, [standing?.phase === "playing" && standing.is_race && fact("Time", time), ...own]);
  }

  /** @param {Values} event */
  function hear(event) {
    if (event.event === "state") showStanding(event.state);
    if (event.event === "sound") view.play({ name: event.name, volume: event.volume });
    if (event.event !== "scene") return;
    const isNew = element.hidden;
    element.hidden = false;
    draw(event);
    if (isNew && !invited) element.focus();
    if (isNew && game.tip && standing?.may_play) view.advise(game.tip);
    update(whole, { "data-phase": view.panel?.status.phase, "data-upright": view.isUpright });
    sheet.show();
    showButtons();
    showFacts();
  }

  function interrupt() {
    heardAt = NaN;
    view.interrupt("The connection is lost. Trying again…");
    setText(notice, "The connection is lost. Your game is safe.");
  }

  const title = html("div", {}, html("h1", {}, game.title), html("p", { class: "kind" }, terms));
  const screen = html(
    "div",
    { class: "screen" },
    html("div", { class: "heading" }, title, facts),
    html("section", { class: "findings", "aria-label": "Room" }, players.list, notice),
    html("div", { class: "table" }, element, waiting),
    html(
      "section",
      { class: "panel controls", "aria-label": "Choices" },
      buttons,
      game.sides.length > 0 && sheet.steps,
    ),
  );
  const side = html("div", { class: "side" }, game.sides.length > 0 && sheet.section);
  const whole = html("div", { class: "game room", "data-reflexes": game.reflexes }, screen, side);
  document.querySelectorAll("nav").forEach((nav) => fill(nav, roomButtons(game, view, line)));
  forwardKeys({ element, signal });
  const timer = setInterval(tick, 100);
  signal.addEventListener("abort", () => (clearInterval(timer), view.detach()));
  return { whole, hear, interrupt };
}
