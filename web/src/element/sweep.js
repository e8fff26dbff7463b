// A drag that selects the targets under it.

/** @import { Input, Point, Target } from "../types.js" */
/** @import { Targets } from "./targets.js" */

/** The pointer must come this near a target's middle, as a share of its width, so that a diagonal takes no neighbours. */
const REACH = 0.45;
/** A quick drag is followed in steps of this share of a target. */
const STRIDE = 0.2;

export class Sweep {
  #targets;
  #swept;
  #last;
  #stride;
  #adds;

  /**
   * @param {Targets} targets
   * @param {Target} first
   * @param {Point} start
   * @param {PointerEvent} event
   */
  constructor(targets, first, start, { shiftKey, ctrlKey, metaKey }) {
    this.#targets = targets;
    this.#swept = new Set([first.id]);
    this.#last = start;
    this.#stride = first.area[2] * STRIDE;
    this.#adds = shiftKey || ctrlKey || metaKey;
  }

  /**
   * Follows the pointer to a point, and tells whether that took in another target.
   * @param {Point} point
   */
  reach(point) {
    const [from, before] = [this.#last, this.#swept.size];
    const steps = Math.ceil(Math.hypot(point.x - from.x, point.y - from.y) / this.#stride);
    for (let step = 1; step <= steps; step++) {
      const [x, y] = [from.x + ((point.x - from.x) * step) / steps, from.y + ((point.y - from.y) * step) / steps];
      const target = this.#targets.at({ x, y });
      if (!target?.sweeps) continue;
      const [left, top, width, height] = target.area;
      if (Math.hypot(x - left - width / 2, y - top - height / 2) < width * REACH) this.#swept.add(target.id);
    }
    this.#last = point;
    return this.#swept.size > before;
  }

  isMoreThanClick() {
    return this.#adds || this.#swept.size > 1;
  }

  /** @returns {Input} */
  input() {
    return { type: "sweep", targets: [...this.#swept], adds: this.#adds };
  }
}
