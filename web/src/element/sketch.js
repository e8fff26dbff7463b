// Arrows and circles that a player draws with the right button, to think with. They are no part of the game.

/** @import { Point, Target } from "../types.js" */
/** @import { Targets } from "./targets.js" */
import { fill, svg } from "../dom.js";

/** @typedef {{ from: string, to: string, color: string }} Stroke */

/** Green, or red with Shift or Ctrl, blue with Alt, and orange with both. */
const COLORS = ["#15781b", "#b02020", "#1f4fbf", "#e68f00"];

/** @param {Target} target */
const middle = ({ area: [x, y, width, height] }) => ({ x: x + width / 2, y: y + height / 2 });

export class Sketch {
  layer = svg("g", { class: "parlor-sketch", "aria-hidden": "true" });
  /** @type {Stroke[]} */
  #strokes = [];
  /** @type {Stroke | undefined} */
  #begun;
  #position = "";
  #targets;

  /**
   * @param {SVGSVGElement} board
   * @param {Targets} targets
   * @param {(event: PointerEvent) => Point} inScene
   */
  constructor(board, targets, inScene) {
    this.#targets = targets;
    board.addEventListener("contextmenu", (event) => event.preventDefault());
    board.addEventListener("pointerdown", (event) => {
      const from = event.button === 2 && targets.at(inScene(event))?.id;
      const color = COLORS[Number(event.shiftKey || event.ctrlKey) + 2 * Number(event.altKey)];
      if (event.button === 0) this.#strokes = [];
      this.#begun = from ? { from, to: from, color } : undefined;
      if (from) board.setPointerCapture(event.pointerId);
      this.#draw();
    });
    board.addEventListener("pointermove", (event) => {
      if (!this.#begun) return;
      this.#begun.to = targets.at(inScene(event))?.id ?? this.#begun.to;
      this.#draw();
    });
    board.addEventListener("pointerup", () => this.#finish());
  }

  /** @param {string} position Names the position. What was drawn on another is wiped. */
  show(position) {
    if (position !== this.#position) this.#strokes = [];
    this.#position = position;
    this.#draw();
  }

  /** Drawing a stroke again rubs it out. */
  #finish() {
    const stroke = this.#begun;
    if (!stroke) return;
    const earlier = this.#strokes.find(({ from, to }) => from === stroke.from && to === stroke.to);
    this.#strokes = this.#strokes.filter((other) => other !== earlier);
    if (earlier?.color !== stroke.color) this.#strokes.push(stroke);
    this.#begun = undefined;
    this.#draw();
  }

  #draw() {
    const shapes = [...this.#strokes, this.#begun].map((stroke) => stroke && this.#shape(stroke));
    fill(this.layer, shapes);
  }

  /** @param {Stroke} stroke */
  #shape({ from, to, color }) {
    const [start, end] = [this.#targets.named(from), this.#targets.named(to)];
    if (!start || !end) return undefined;
    const [tail, tip, side] = [middle(start), middle(end), start.area[2]];
    if (from === to) {
      const ring = { fill: "none", stroke: color, "stroke-width": side * 0.07 };
      return svg("circle", { cx: tail.x, cy: tail.y, r: side * 0.45, ...ring });
    }
    const neck = (100 * Math.hypot(tip.x - tail.x, tip.y - tail.y)) / side - 44;
    const degrees = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
    const transform = `translate(${tail.x} ${tail.y}) rotate(${degrees}) scale(${side / 100})`;
    return svg("path", { d: `M26 -8H${neck}v-15l38 23l-38 23v-15H26z`, fill: color, transform });
  }
}
