// A scene's nodes as SVG.

/** @import { Point, SceneNode } from "../types.js" */
import { svg, update } from "../dom.js";

/** How far below the middle of its capitals a line of text sits, as a share of its size. */
const BASELINE = 0.36;

/**
 * A CSS transform that puts a node's origin at a point.
 * @param {SceneNode} node
 * @param {Point} point
 */
export function placement({ turn = 0, scale = 1 }, { x, y }) {
  return `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})`;
}

/**
 * Draws a node about its own origin.
 * @param {SceneNode} node
 * @returns {SVGElement}
 */
export function draw(node) {
  return update(outline(node), { class: node.class });
}

/**
 * Draws a node in its place within a group or a symbol. A wrapper leaves the node's own transform to its style.
 * @param {SceneNode} node
 * @returns {SVGElement}
 */
export function drawPlaced(node) {
  const { x, y, turn = 0, scale = 1 } = node;
  if (!x && !y && !turn && scale === 1) return draw(node);
  return svg("g", { transform: `translate(${x} ${y}) rotate(${turn}) scale(${scale})` }, draw(node));
}

/** @param {SceneNode} node */
function outline(node) {
  switch (node.shape) {
    case "rect":
      return svg("rect", { width: node.width, height: node.height, rx: node.radius });
    case "circle":
      return svg("circle", { r: node.radius });
    case "path":
      return svg("path", { d: node.data });
    case "text":
      return svg("text", { y: node.size * BASELINE, "font-size": node.size }, node.text);
    case "symbol":
      return svg("use", { href: `#${node.name}` });
    default:
      return svg("g", {}, ...node.nodes.map(drawPlaced));
  }
}
