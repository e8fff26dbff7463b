// Icons, buttons, dialogs and notices.

/** @import { Attributes, Child } from "../dom.js" */
import { html, setText, svg } from "../dom.js";

/** Strokes on a grid of 24. */
const ICONS = {
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "m16 5 4 4-4 4m4-4H10a5 5 0 0 0 0 10h4",
  plus: "M12 5v14M5 12h14",
  restart: "M5 4v5h5M5.5 9A7.5 7.5 0 1 1 5 14",
  pause: "M9 5v14M15 5v14",
  play: "M8 5v14l11-7z",
  step: "M6 5v14l9-7zM19 5v14",
  skip: "M3 6v12l7-6zM11 6v12l7-6zM21 6v12",
  stop: "M7 7h10v10H7z",
  faster: "M4 6v12l8-6zM13 6v12l8-6z",
  slower: "M20 6v12l-8-6zM11 6v12l-8-6z",
  bulb: "M10 21h4M9.5 17v-2a6 6 0 1 1 5 0v2z",
  eye: "M2 12q10-13 20 0-10 13-20 0M12 9.5a2.5 2.5 0 1 0 .01 0",
  rewind: "M19 5v14l-10-7zM5 5v14",
  last: "M5 5v14l10-7zM19 5v14",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  down: "m5 9 7 7 7-7",
  paste: "M9 5H6v15h12V5h-3M9 3h6v4H9z",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  sliders: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  book: "M12 7Q8 4 3 5v13q5-1 9 2 4-3 9-2V5q-5-1-9 2v13",
  chart: "M6 20v-8M12 20V4M18 20V9",
  open: "M3 19V5h6l2 3h10v11z",
  save: "M12 4v11m-4-4 4 4 4-4M5 20h14",
  link: "m9 15 6-6M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  contrast: "M12 4a8 8 0 1 0 .01 0M12 4v16m0-12h7m-7 4h8m-8 4h7",
  comment: "M4 5h16v11h-9l-4 4v-4H4z",
  branch: "M7 4v16M7 15c0-5 10-2 10-9m-3 2 3-3 3 3",
  study: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 20 20",
  shelf: "M4 5h16v4H4zM6 9v10h12V9m-8 4h4",
  target: "M12 4a8 8 0 1 0 .01 0M12 9a3 3 0 1 0 .01 0",
  puzzle: "M5 8h4a2.5 2.5 0 1 1 3 0h4v4a2.5 2.5 0 1 1 0 3v4H5z",
  trend: "m3 18 6-7 4 4 8-9m-5 0h5v5",
  flag: "M6 21V4m0 1h12l-3 4 3 4H6",
  equal: "M5 9h14M5 15h14",
  people: "M9 5a3 3 0 1 0 .01 0M3 19a6 5 0 0 1 12 0M16 5a3 3 0 0 1 0 6m2 3.5q3 1.5 3 4.5",
  close: "m6 6 12 12M18 6 6 18",
};

/** @typedef {keyof typeof ICONS} Icon */

/**
 * @param {Icon} icon
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function iconButton(icon, label, onclick, attributes = {}) {
  const picture = svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[icon] }),
  );
  return html("button", { type: "button", onclick, ...attributes }, picture, html("span", {}, label));
}

/**
 * Opens a modal dialog in place of any other. It removes itself when it closes.
 * @param {string} title
 * @param {Child[]} contents
 */
export function showDialog(title, ...contents) {
  const close = iconButton("close", "Close", () => dialog.close(), { class: "quiet bare" });
  const body = html("div", { class: "contents", tabindex: 0 }, ...contents);
  const dialog = html("dialog", { "aria-label": title }, html("header", {}, html("h2", {}, title), close), body);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  document.querySelectorAll("dialog").forEach((other) => other.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A link with a button that copies it, and some words below.
 * @param {string} link
 * @param {string} words
 */
export function linkBox(link, words) {
  const field = html("input", { readonly: true, "aria-label": "Link", value: link });
  const outcome = html("p", { class: "faint", role: "status" }, words);
  async function copy() {
    field.select();
    // A page on plain HTTP has no `clipboard`, and a home network's server is such a page.
    const writing = navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const copied = (await writing) ?? document.execCommand("copy");
    setText(outcome, copied ? "Copied." : "Copy the selected link yourself: this browser does not let the page do it.");
  }
  return [html("div", { class: "link" }, field, iconButton("link", "Copy", copy, { class: "primary" })), outcome];
}

/**
 * A playing time: `4:07` or `1:04:07`.
 * @param {number} milliseconds
 */
export function clock(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/**
 * Hands the player a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const address = URL.createObjectURL(new Blob([text]));
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
