// Keeps a scene's nodes on screen, and moves each from where it was to where it is.

/** @import { Point, Scene, SceneNode } from "../types.js" */
import { arrange, svg } from "../dom.js";
import { draw, placement } from "./shapes.js";

const GLIDE_MS = 200;
const STOP_MS = 110;
/** A node that goes further than this share of the width passes over the others. */
const FAR = 0.12;

/**
 * @typedef {object} Sprite
 * @property {SVGGElement} element
 * @property {SceneNode} node
 * @property {string} look The node without its place, to tell when it must be drawn again.
 * @property {Point} at Where it is, or is going.
 * @property {Point} [grabbedAt]
 * @property {Animation} [flight]
 * @property {boolean} isRaised
 */

export class Drawing {
  layer = svg("g", { class: "parlor-drawing", "aria-hidden": "true" });
  /** @type {Map<string, Sprite>} */
  #sprites = new Map();
  #width = 1;
  #longest = Infinity;

  /** @param {Scene} scene */
  show({ nodes, width, panel }) {
    const earlier = this.#sprites;
    this.#sprites = new Map();
    this.#width = width;
    this.#longest = panel.activity?.showing && !panel.activity.paused ? panel.pace * 0.9 : Infinity;
    for (const node of nodes) {
      const key = node.key ?? "";
      const sprite = earlier.get(key) ?? newSprite(key, node);
      const look = JSON.stringify({ ...node, x: 0, y: 0, turn: 0, scale: 0, through: 0 });
      if (look !== sprite.look) sprite.element.replaceChildren(draw(node));
      const before = sprite.node;
      Object.assign(sprite, { node, look });
      if (!sprite.grabbedAt) this.#settle(sprite, before, true);
      this.#sprites.set(key, sprite);
    }
    this.#stack();
  }

  /**
   * Holds nodes this far from where they were picked up.
   * @param {string[]} keys
   * @param {Point} offset
   */
  drag(keys, offset) {
    for (const sprite of keys.flatMap((key) => this.#sprites.get(key) ?? [])) {
      sprite.flight?.cancel();
      sprite.grabbedAt ??= sprite.at;
      sprite.at = { x: sprite.grabbedAt.x + offset.x, y: sprite.grabbedAt.y + offset.y };
      sprite.element.style.transform = placement(sprite.node, sprite.at);
      sprite.element.classList.add("parlor-dragged");
    }
    this.#stack();
  }

  /** Lets dragged nodes go to their places in the scene. */
  release() {
    for (const sprite of this.#sprites.values()) {
      if (!sprite.grabbedAt) continue;
      sprite.grabbedAt = undefined;
      sprite.element.classList.remove("parlor-dragged");
      this.#settle(sprite, sprite.node, false);
    }
    this.#stack();
  }

  /**
   * @param {Sprite} sprite
   * @param {SceneNode} before
   * @param {boolean} keepsToRoute
   */
  #settle(sprite, before, keepsToRoute) {
    const { element, node } = sprite;
    const end = placement(node, node);
    if (placement(before, sprite.at) === end) return;
    const start = whereNow(sprite);
    sprite.flight?.cancel();
    sprite.at = node;
    element.style.transform = end;
    const stops = [start, ...(keepsToRoute ? route(start, node) : []), node];
    const duration = Math.min(GLIDE_MS + STOP_MS * (stops.length - 2), this.#longest);
    const isStill = node.class?.split(" ").includes("still") || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isStill || duration < 20) return;
    const flight = element.animate(keyframes(stops, before, node), { duration, easing: "cubic-bezier(.3, 0, .2, 1)" });
    Object.assign(sprite, { flight, isRaised: distance(start, node) > FAR * this.#width });
    flight.onfinish = flight.oncancel = () => {
      if (sprite.flight !== flight) return;
      Object.assign(sprite, { flight: undefined, isRaised: false });
      this.#stack();
    };
  }

  #stack() {
    const height = (/** @type {Sprite} */ sprite) => (sprite.grabbedAt ? 2 : Number(sprite.isRaised));
    const sprites = [...this.#sprites.values()].sort((a, b) => height(a) - height(b));
    // With `:has()` instead, every change to the drawing would restyle every target.
    this.layer.parentElement?.toggleAttribute("data-dragging", Boolean(sprites.at(-1)?.grabbedAt));
    arrange(
      this.layer,
      sprites.map((sprite) => sprite.element),
    );
  }
}

/**
 * @param {string} key
 * @param {SceneNode} node
 * @returns {Sprite}
 */
function newSprite(key, node) {
  const element = svg("g", { "data-key": key });
  element.style.transform = placement(node, node);
  return { element, node, look: "", at: node, isRaised: false };
}

/**
 * The points that a node passes between `start` and its place.
 * @param {Point} start
 * @param {SceneNode} node
 * @returns {Point[]}
 */
function route(start, { x, via_y, through = [] }) {
  const isArc = via_y !== undefined && Math.abs(x - start.x) > 1;
  return isArc ? [start.x, x].map((x) => ({ x, y: via_y })) : through.map(([x, y]) => ({ x, y }));
}

/**
 * @param {Sprite} sprite
 * @returns {Point}
 */
function whereNow({ element, flight, at }) {
  if (flight?.playState !== "running") return at;
  const { e, f } = new DOMMatrix(getComputedStyle(element).transform);
  return { x: e, y: f };
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * Frames at the stops, spaced so that the speed is even.
 * @param {Point[]} stops
 * @param {SceneNode} before
 * @param {SceneNode} after
 */
function keyframes(stops, before, after) {
  let total = 0;
  const reached = stops.map((stop, index) => (total += index && distance(stops[index - 1], stop)));
  return stops.map((stop, index) => ({
    transform: placement(index ? after : before, stop),
    offset: total ? reached[index] / total : null,
  }));
}
