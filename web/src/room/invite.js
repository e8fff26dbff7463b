// The link to a room, with its QR code.

/** @import { Line } from "./line.js" */
import { iconButton, linkBox } from "../arcade/widgets.js";
import { html, svg, update } from "../dom.js";

const MARGIN = 4;

/** @param {Line} line */
export function invitation(line) {
  const link = location.origin + location.pathname;
  const squares = svg("path");
  const code = svg("svg", { class: "qr", role: "img", "aria-label": "The link as a QR code" }, squares);
  line.request("qr", { link }).then(
    (/** @type {string[]} */ rows) => {
      const strokes = rows.flatMap((row, y) =>
        [...row.matchAll(/#+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
      );
      update(squares, { d: strokes.join("") });
      update(code, { viewBox: `${-MARGIN} ${-MARGIN} ${rows.length + 2 * MARGIN} ${rows.length + 2 * MARGIN}` });
    },
    () => code.remove(),
  );
  const share = () => navigator.share({ url: link }).catch(() => {});
  const isLocal = /^(127\.|localhost$|\[::1\]$)/.test(location.hostname);
  const advice =
    "This link works only on this computer. For friends elsewhere, run parlor serve --bind 0.0.0.0, and open the address that it prints.";
  return html(
    "div",
    { class: "invitation" },
    code,
    ...linkBox(link, "Whoever opens it takes a free seat, or else watches."),
    "share" in navigator && iconButton("people", "Share", share),
    isLocal && html("small", {}, advice),
  );
}
