// Turns a mouse, a pen or a finger into clicks, drags and hovers.

/** @import { Input, Point, Target } from "../types.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Targets } from "./targets.js" */
import { Sweep } from "./sweep.js";

/** A press that moves further than this many pixels is not a click. */
const SLOP = 7;
/** A finger that misses a target by no more pixels than this has hit it. */
const FINGER_REACH = 12;
const DOUBLE_CLICK_MS = 400;

/** @typedef {{ id: number, target?: Target, start: Point, screen: Point, canDrag: boolean, hasMoved: boolean, sweep?: Sweep }} Press */

export class Pointer {
  /** Whether things may be picked up. */
  canDrag = true;
  /** @type {Press | undefined} */
  #press;
  /** @type {string | null} */
  #hovered = null;
  #lastClick = { target: "", time: 0 };
  #board;
  #targets;
  #drawing;
  #send;

  /**
   * @param {SVGSVGElement} board
   * @param {Targets} targets
   * @param {Drawing} drawing
   * @param {(input: Input) => Promise<void>} send
   */
  constructor(board, targets, drawing, send) {
    this.#board = board;
    this.#targets = targets;
    this.#drawing = drawing;
    this.#send = send;
    board.addEventListener("pointerdown", (event) => this.#down(event));
    board.addEventListener("pointermove", (event) => this.#move(event));
    board.addEventListener("pointerup", (event) => this.#up(event));
    board.addEventListener("pointercancel", () => this.cancel());
    board.addEventListener("pointerleave", () => this.#press || this.#hover(undefined));
    // A finger on something that can be dragged must not scroll the page. Anywhere else it should.
    board.addEventListener(
      "touchmove",
      (event) => (this.#press?.canDrag || this.#press?.sweep) && event.preventDefault(),
      { passive: false },
    );
  }

  /** Puts back whatever is being dragged. False if nothing was. */
  cancel() {
    const wasDragging = Boolean(this.#press?.canDrag && this.#press.hasMoved);
    this.#press = undefined;
    if (wasDragging) this.#finishDrag({ type: "action", action: "cancel" });
    return wasDragging;
  }

  /** @param {PointerEvent} event */
  inScene({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#board.getScreenCTM()?.inverse());
  }

  /** @param {PointerEvent} event */
  #meant(event) {
    const reach = event.pointerType === "touch" ? FINGER_REACH / (this.#board.getScreenCTM()?.a ?? 1) : 0;
    return this.#targets.meant(this.inScene(event), reach);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const start = this.inScene(event);
    const target = this.#meant(event);
    const canDrag = this.canDrag && Boolean(target?.carries);
    this.#press = { id: event.pointerId, target, start, screen: event, canDrag, hasMoved: false };
    if (this.canDrag && target?.sweeps) this.#press.sweep = new Sweep(this.#targets, target, start, event);
    this.#board.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    const point = this.inScene(event);
    if (press?.id === event.pointerId && press.sweep?.reach(point)) this.#send(press.sweep.input());
    if (press?.id !== event.pointerId || !press.canDrag || !press.target) {
      if (event.pointerType !== "touch") this.#hover(this.#targets.at(point));
      return;
    }
    if (!press.hasMoved) {
      if (Math.hypot(event.x - press.screen.x, event.y - press.screen.y) < SLOP) return;
      press.hasMoved = true;
      this.#send({ type: "grab", target: press.target.id });
    }
    const offset = { x: point.x - press.start.x, y: point.y - press.start.y };
    this.#drawing.drag(press.target.carries ?? [], offset);
    this.#hover(this.#targets.landing(press.target, point, offset));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    const point = this.inScene(event);
    const offset = { x: point.x - press.start.x, y: point.y - press.start.y };
    const landing = press.hasMoved && press.target && this.#targets.landing(press.target, point, offset);
    if (press.sweep?.isMoreThanClick()) this.#send(press.sweep.input());
    else if (press.hasMoved && !landing) this.cancel();
    else if (landing && press.target) this.#finishDrag({ type: "drop", from: press.target.id, to: landing.id });
    else if (this.#meant(event)?.id === press.target?.id) this.#click(press.target?.id ?? null, event.timeStamp);
    this.#press = undefined;
    if (event.pointerType === "touch") this.#hover(undefined);
  }

  /**
   * The nodes stay under the pointer until the answer comes, so that they do not start back and then turn round.
   * @param {Input} input
   */
  async #finishDrag(input) {
    await this.#send(input);
    if (!this.#press?.hasMoved) this.#drawing.release();
  }

  /**
   * @param {string | null} target
   * @param {number} time
   */
  #click(target, time) {
    const isSecond = target === this.#lastClick.target && time - this.#lastClick.time < DOUBLE_CLICK_MS;
    this.#lastClick = { target: isSecond ? "" : (target ?? ""), time };
    this.#send({ type: "click", target });
    if (isSecond) this.#send({ type: "double_click", target });
  }

  /** @param {Target | undefined} target */
  #hover(target) {
    if ((target?.id ?? null) === this.#hovered) return;
    this.#hovered = target?.id ?? null;
    this.#send({ type: "hover", target: this.#hovered });
  }
}
