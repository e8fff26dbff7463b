// The list of moves with its comments and side lines, and the plot of a review.

/** @import { Entry, Listing } from "../types.js" */
/** @import { Table } from "./game.js" */
import { causeOf, fill, html, setText, svg, update } from "../dom.js";
import { iconButton, showDialog } from "./widgets.js";

const MARKS = ["!!", "!", "!?", "?!", "?", "??"];

/** @param {Entry} entry */
const hasWords = ({ comment, evaluation, unread, depth }) => Boolean(comment || unread || (evaluation && depth > 0));

/**
 * Goes to a move of the record.
 * @param {Table} table
 * @param {number | undefined} node
 */
export function visit({ element, view }, node) {
  element.call("go_to_node", { node }).catch((error) => view.refuse(causeOf(error)));
}

/**
 * The main line in columns, with its comments and side lines between the rows.
 * @param {Listing} record
 * @param {(node: number) => void} go
 */
export function rows({ entries, current, earlier, later }, go) {
  /** @type {HTMLElement[]} */
  const items = [];
  const faint = (/** @type {string} */ words) => html("li", { class: "running faint" }, words);
  /** @param {number} depth */
  function running(depth, isNew = false) {
    const last = items.at(-1);
    if (last?.dataset.depth === `${depth}` && !isNew) return last;
    const item = html("li", { class: "running", "data-depth": `${depth}` });
    item.style.setProperty("--depth", `${Math.min(depth, 8)}`);
    items.push(item);
    return item;
  }
  for (const [at, entry] of entries.entries()) {
    const { node, depth, number, side, text, mark = "", introduction, comment, evaluation, unread } = entry;
    const last = entries[at - 1];
    const isReply = side === "second" && last?.side === "first" && last.depth === depth;
    const follows = isReply && !hasWords(last) && !entry.opens && !introduction;
    const say = (/** @type {"q" | "small"} */ tag, /** @type {string | undefined} */ words) =>
      words && running(depth).append(html(tag, {}, words), " ");
    const attributes = {
      type: "button",
      tabindex: -1,
      class: `${side ?? "alone"}${mark.startsWith("?") ? " marked" : ""}${entry.undone ? " ahead" : ""}`,
      "aria-current": node === current && "true",
      onclick: () => go(node),
    };
    if (entry.opens) running(depth, true);
    say("q", introduction);
    if (depth > 0) {
      const numbered = follows ? "" : `${number}${side === "second" ? "…" : "."} `;
      running(depth).append(html("button", attributes, numbered + text + mark), " ");
    } else if (number > 0) {
      if (!follows) items.push(html("li", {}, html("span", {}, `${number}`)));
      items.at(-1)?.append(html("button", attributes, text + mark, evaluation && html("small", {}, evaluation)));
    }
    if (depth > 0 || number === 0) say("small", evaluation);
    say("q", comment);
    say("small", unread);
  }
  if (earlier > 0) items.unshift(faint(`${earlier.toLocaleString("en")} earlier moves`));
  if (later > 0) items.push(faint(`${later.toLocaleString("en")} more moves`));
  return items.length > 0 ? items : [faint("No moves yet")];
}

/** @param {HTMLElement} list */
export function showCurrent(list) {
  const current = list.querySelector("[aria-current]");
  const isThere = current instanceof HTMLElement;
  list.scrollTop = isThere ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 3 : 0;
}

/** @param {Table} table */
function editComment({ element, view }) {
  const { entries = [], current } = view.panel?.record ?? {};
  const entry = entries.find(({ node }) => node === current);
  const [own = "", ...others] = (entry?.mark ?? "").split(" ");
  const signs = [...new Set(["", ...MARKS, own])];
  const option = (/** @type {string} */ sign) =>
    html("option", { value: sign, selected: sign === own }, sign || "No mark");
  const mark = html("select", { "aria-label": "Mark", disabled: !entry?.number }, ...signs.map(option));
  const field = html("textarea", { rows: 5, "aria-label": "Comment", autofocus: true }, entry?.comment ?? "");
  const problem = html("p", { class: "warning", role: "status" });
  function keep() {
    const marks = mark.value === own ? {} : { mark: [mark.value, ...others].join(" ") };
    element.call("annotate", { comment: field.value, ...marks }).then(
      () => dialog.close(),
      (error) => setText(problem, causeOf(error)),
    );
  }
  const done = html("button", { type: "button", class: "primary", onclick: keep }, "Save");
  const title = entry?.number ? `Comment on ${entry.text}` : "Comment on the game";
  const dialog = showDialog(title, field, html("div", { class: "link" }, mark, done), problem);
  dialog.addEventListener("close", () => element.focus());
}

/** @param {Table} table */
export function moveList(table) {
  const { game, button, watch, signal } = table;
  const list = html("ol", { tabindex: 0, "aria-label": "Moves played" });
  const named = html("p", { class: "opening", hidden: true });
  const comment = iconButton("comment", "Comment", () => editComment(table), { title: "Comment (;)" });
  const branch = button("branch", "Next side line", "next_line");
  const tools = [branch, comment].map((tool) => update(tool, { class: "quiet" }));
  const section = html(
    "section",
    { class: "panel score", "aria-label": "Score sheet" },
    named,
    list,
    html("div", {}, ...tools),
  );
  let shown = "";

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.key !== ";" || event.defaultPrevented || section.hidden || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    editComment(table);
  }

  watch(({ record, status, opening = "" }) => {
    setText(update(named, { hidden: !opening, title: opening }), opening);
    section.hidden = game.sides.length === 0 && status.phase !== "study";
    branch.disabled = !record.entries.some(({ depth }) => depth > 0);
    const now = JSON.stringify(record);
    if (now === shown) return;
    shown = now;
    fill(
      list,
      rows(record, (node) => visit(table, node)),
    );
    showCurrent(list);
  });
  document.addEventListener("keydown", press, { signal });
  new ResizeObserver(() => showCurrent(list)).observe(list);
  return update(section, { hidden: game.sides.length === 0 });
}

/**
 * The balance after each move. A click goes to that move.
 * @param {Table} table
 * @param {number[]} curve
 * @param {{ node?: number }[]} places
 */
export function plot(table, curve, places) {
  const { game } = table;
  const last = curve.length - 1;
  const points = curve.map((balance, index) => `${index},${1 - balance}`).join("L");
  const picture = svg(
    "svg",
    {
      class: "plot",
      viewBox: `0 0 ${last} 2`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": `The balance after each move; the lower part is ${game.sides[0]}'s share`,
    },
    svg("path", { d: `M0,2L${points}L${last},2z` }),
    svg("path", { class: "level", d: `M0,1H${last}` }),
  );
  picture.addEventListener("click", ({ clientX }) => {
    const { left, width } = picture.getBoundingClientRect();
    visit(table, places[Math.min(Math.max(Math.round(((clientX - left) / width) * last), 0), last)]?.node);
  });
  return html("div", { class: "plotted" }, picture, ...game.sides.map((side) => html("small", {}, side)));
}
