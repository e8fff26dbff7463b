// A scene's targets as buttons that the keyboard and a screen reader can reach.

/** @import { Input, Point, Scene, Target } from "../types.js" */
import { arrange, svg, update } from "../dom.js";

/** A dragged thing lands on a legal place that it covers this much of, wherever the pointer is. */
const ENOUGH_OVERLAP = 0.4;
/** So does one that is let go within this share of its own width from a legal place. */
const NEAR_ENOUGH = 0.3;

export class Targets {
  layer = svg("g", { class: "parlor-targets" });
  /** @type {Target[]} */
  #targets = [];
  /** @type {Map<string, SVGRectElement>} */
  #elements = new Map();
  /** @type {string | undefined} */
  #cursor;
  /** @type {string[]} */
  #destinations = [];
  #send;

  /** @param {(input: Input) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Scene} scene */
  show({ targets, panel }) {
    const earlier = this.#elements;
    const hadFocus = this.layer.matches(":focus-within");
    const destinations = targets.find(({ id }) => id === panel.held)?.destinations ?? [];
    this.#targets = targets;
    this.#destinations = destinations;
    this.#cursor = (targets.find(({ id }) => id === panel.cursor) ?? targets[0])?.id;
    this.#elements = new Map();
    for (const { id, label, area, carries } of targets) {
      const isMovable = Boolean(carries) && !panel.passive;
      const [x, y, width, height] = area;
      const element = update(earlier.get(id) ?? this.#newTarget(id), {
        ...{ x, y, width, height, rx: Math.min(width, height, 140) / 12 },
        "aria-label": label,
        "aria-pressed": isMovable && String(id === panel.held),
        tabindex: id === this.#cursor ? 0 : -1,
        class: `parlor-target${isMovable ? " parlor-movable" : ""}${destinations.includes(id) ? " parlor-destination" : ""}`,
      });
      this.#elements.set(id, element);
    }
    arrange(this.layer, [...this.#elements.values()]);
    if (hadFocus) this.focus();
  }

  /** @param {string} id */
  #newTarget(id) {
    return svg("rect", {
      role: "button",
      "data-target": id,
      // A screen reader moves the focus, and clicks, without any pointer events.
      onfocus: () => id !== this.#cursor && !this.layer.matches(":active") && this.#send({ type: "focus", target: id }),
      onclick: (event) => /** @type {MouseEvent} */ (event).detail === 0 && this.#send({ type: "click", target: id }),
    });
  }

  /** Gives the focus to the cursor's target. False if the scene has none. */
  focus() {
    const element = this.#elements.get(this.#cursor ?? "");
    element?.focus({ preventScroll: true });
    return Boolean(element);
  }

  /** @param {Point} point */
  at({ x, y }) {
    return this.#targets.findLast(({ area: [left, top, width, height] }) => {
      return x >= left && x < left + width && y >= top && y < top + height;
    });
  }

  /** @param {string} id */
  named(id) {
    return this.#targets.find((target) => target.id === id);
  }

  /**
   * What a click means: the target under it, or else one within `reach`, where what is held may go before all others.
   * @param {Point} point
   * @param {number} reach
   */
  meant(point, reach) {
    const pointed = this.at(point);
    if (pointed?.carries?.length) return pointed;
    const legal = this.#targets.filter(({ id }) => this.#destinations.includes(id));
    return nearest(legal, point, reach) ?? pointed ?? nearest(this.#targets, point, reach);
  }

  /**
   * Where a target would land, dragged by `offset` with the pointer at `point`.
   * @param {Target} dragged
   * @param {Point} point
   * @param {Point} offset
   */
  landing(dragged, point, offset) {
    const pointed = this.at(point);
    const legal = this.#targets.find(({ id }) => id === dragged.id)?.destinations ?? [];
    if (pointed && legal.includes(pointed.id)) return pointed;
    const [x, y, width, height] = dragged.area;
    const covered = (/** @type {Target} */ { area }) =>
      (shared(x + offset.x, width, area[0], area[2]) * shared(y + offset.y, height, area[1], area[3])) /
      Math.max(Math.min(width * height, area[2] * area[3]), (width * height) / 4);
    const near = this.#targets.filter((target) => legal.includes(target.id) && covered(target) >= ENOUGH_OVERLAP);
    const places = this.#targets.filter(({ id }) => legal.includes(id) && pointed?.id !== dragged.id);
    return near.sort((a, b) => covered(b) - covered(a))[0] ?? nearest(places, point, NEAR_ENOUGH * width) ?? pointed;
  }
}

/**
 * @param {Target[]} targets
 * @param {Point} point
 * @param {number} reach
 */
function nearest(targets, { x, y }, reach) {
  const distance = (/** @type {Target} */ { area: [left, top, width, height] }) =>
    Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));
  return targets.filter((target) => distance(target) <= reach).sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * The length that two stretches of a line have in common.
 * @param {number} start
 * @param {number} length
 * @param {number} otherStart
 * @param {number} otherLength
 */
function shared(start, length, otherStart, otherLength) {
  return Math.max(0, Math.min(start + length, otherStart + otherLength) - Math.max(start, otherStart));
}
