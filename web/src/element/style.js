// The style sheet of an element.

/** @import { Swatch } from "../types.js" */

/**
 * Declares each colour for both themes. A page replaces one by setting `--parlor-NAME`.
 * @param {Swatch[]} palette
 */
export function paletteDeclarations(palette) {
  const declare = (/** @type {Swatch} */ { name, light, dark }) =>
    `--${name}: var(--parlor-${name}, light-dark(${light}, ${dark}));`;
  // A game's own colours come first in the list, and must win.
  return palette.map(declare).reverse().join("\n");
}

/** Its class names have a prefix, to stay clear of the games' own. */
export const ELEMENT_STYLE = `
:host { display: inline-flex; vertical-align: top; box-sizing: border-box; width: min(100%, 36rem); outline: none; }
:host([hidden]) { display: none; }
[hidden] { display: none !important; }
* { box-sizing: border-box; }

.parlor {
  flex: 1; min-width: 0; display: flex; flex-direction: column; gap: .5rem; position: relative;
  overflow: clip; overflow-clip-margin: 4px;
  padding: var(--parlor-padding, .75rem); border-radius: var(--parlor-radius, .875rem);
  color: var(--ink); background: var(--back); font: 15px/1.35 var(--parlor-font, system-ui, sans-serif);
}
.parlor-stage { flex: 1 1 auto; min-height: 0; position: relative; width: 100%; align-self: center; }
.parlor-board {
  position: absolute; inset: 0; width: 100%; height: 100%; overflow: visible; outline: none;
  touch-action: manipulation; user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent;
}
.parlor-drawing { pointer-events: none; }
.parlor-sketch { pointer-events: none; opacity: .7; }
.parlor-dragged { filter: drop-shadow(0 5px 6px rgb(0 0 0 / .35)); }
.parlor-target { fill: transparent; outline: none; cursor: pointer; vector-effect: non-scaling-stroke; }
.parlor-target.parlor-movable { cursor: grab; }
.parlor-board[data-dragging], .parlor-board[data-dragging] .parlor-target { cursor: grabbing; }
.parlor-target.parlor-destination { fill: var(--accent); fill-opacity: .08; stroke: var(--accent); stroke-width: 1.5; stroke-dasharray: 6 5; }
.parlor[data-keys] .parlor-target:focus { stroke: var(--accent); stroke-width: 3; stroke-dasharray: none; }

.parlor-plain { flex: 1; min-height: 0; display: flex; flex-direction: column; gap: .75rem; }
.parlor-plain pre { flex: 1; margin: 0; padding: .75rem 1rem; overflow: auto; white-space: pre-wrap; border-radius: .6rem; background: var(--surface); }
.parlor-plain form { display: flex; align-items: end; gap: .375rem; color: var(--muted); }
.parlor-plain label { flex: 1; display: grid; gap: .25rem; }
.parlor-plain input {
  min-width: 0; min-height: 2.5rem; padding: 0 .8rem; border: 1px solid var(--line); border-radius: .6rem;
  font: 1rem monospace; color: var(--ink); background: var(--surface);
}

.parlor-message {
  margin: 0; min-height: calc(2.7em + .5rem); padding: .25rem .75rem; border-radius: .5rem; flex: none;
  display: flex; align-items: center; justify-content: center; gap: .5em; text-align: center; color: var(--muted);
  overflow-wrap: anywhere;
}
.parlor-message[data-tone="coach"] { color: var(--ink); background: var(--hint-soft); }
.parlor-message[data-tone="problem"] { color: var(--bad); background: var(--bad-soft); }
.parlor-message[data-tone="success"] { color: var(--ink); background: var(--accent-soft); font-weight: 600; }
.parlor-message[data-tone="problem"]::before { content: "✗" / ""; }
.parlor-message[data-tone="success"]::before { content: "✓" / ""; }
.parlor-about { flex: none; max-height: 9rem; padding: 0 .75rem; overflow: auto; overflow-wrap: anywhere; border-radius: .6rem; font-size: .875rem; background: var(--surface); }
.parlor-about p { margin: .5rem 0; }

.parlor-keypad, .parlor-buttons { display: flex; flex: none; justify-content: center; gap: .375rem; }
.parlor-keypad:empty, .parlor-buttons:empty { display: none; }
.parlor-keypad { gap: min(.375rem, 1vw); }
.parlor-buttons { flex-wrap: wrap; }
.parlor > .parlor-buttons { container-type: inline-size; }
button {
  min-height: 2.5rem; padding: 0 .8rem; border: 1px solid var(--line); border-radius: .6rem;
  font: inherit; font-size: .875rem; font-weight: 550; color: var(--ink); background: var(--surface);
  cursor: pointer; touch-action: manipulation;
}
@media (hover: hover) { button:hover:enabled { border-color: var(--accent); } }
button:active:enabled { background: var(--accent-soft); }
button:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
button:disabled { opacity: .45; cursor: default; }
button.parlor-primary, button[aria-pressed="true"] { color: var(--on-accent); background: var(--accent); border-color: var(--accent); }
.parlor-keypad button { flex: 1 1 var(--key-basis, 0px); max-width: 3.5rem; min-width: 0; min-height: 3rem; padding: 0; font-size: 1.35rem; }
.parlor-keypad:has(> :nth-child(12)) { flex-wrap: wrap; }
.parlor-keypad:has(> :nth-child(12)) button { flex: 0 0 max(2rem, min(2.5rem, 9.5%)); min-height: 2.5rem; }
@media (pointer: coarse) and (width < 32rem) and (height >= 44rem) {
  .parlor:not([data-reflexes]) .parlor-keypad:has(> :nth-child(8)):not(:has(> :nth-child(12))) {
    flex-wrap: wrap; --key-basis: 18%;
    & button { max-width: 20%; min-height: 2.75rem; }
  }
}
.parlor-keypad button[aria-label] { font-size: 1rem; }
@container (width < 24rem) { button { flex: 1 1 min-content; max-width: 9rem; padding: 0 .2rem; font-size: .75rem; line-height: 1.1; } }
@media (pointer: coarse) { .parlor-buttons { gap: .25rem; } .parlor-buttons button { min-width: 2.75rem; min-height: 2.75rem; } }
.parlor-keypad button.parlor-spent { color: var(--muted); background: none; border-style: dashed; }

.parlor-legend { display: flex; flex: none; justify-content: space-around; gap: 1.5rem; font-size: .8125rem; color: var(--muted); }
.parlor-legend:empty { display: none; }
.parlor-legend div { display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: .25rem .8rem; }
.parlor-legend b { color: var(--ink); }
.parlor-legend span { display: flex; align-items: center; gap: .2rem; }
.parlor-legend kbd {
  min-width: 1.4rem; padding: 0 .3rem; border: 1px solid var(--line); border-radius: .3rem;
  font: inherit; text-align: center; color: var(--ink); background: var(--surface);
}
[data-reflexes] .parlor-keypad button { min-height: 3.75rem; max-width: 4.5rem; font-size: 1.5rem; touch-action: none; user-select: none; -webkit-user-select: none; }
[data-reflexes] .parlor-keypad button:nth-last-child(3) { margin-inline: min(.75rem, 2vw); }
@media not (any-pointer: coarse) { [data-reflexes] .parlor-keypad { display: none; } }
@media (pointer: coarse) { .parlor-keypad:not(:empty) + .parlor-legend { display: none; } }

.parlor-reader { display: flex; flex: none; flex-direction: column; gap: .5rem; }
.parlor-reader .parlor-buttons button { flex: 0 1 4.5rem; font-size: 1.125rem; }
.parlor-record { position: relative; height: 10rem; padding: .4rem .6rem; overflow: auto; overflow-wrap: anywhere; border-radius: .6rem; background: var(--surface); }
.parlor-record p { margin: .2rem 0 .2rem calc(var(--depth) * .75rem); line-height: 1.6; }
.parlor-record p[data-side-line] { padding-left: .5rem; border-left: 2px solid var(--line); color: var(--muted); }
.parlor-record button { min-height: 0; padding: 0 .2rem; border: 0; border-radius: .3rem; font-size: inherit; color: inherit; }
.parlor-record button[aria-current] { color: var(--on-accent); background: var(--accent); }
.parlor[data-reading] > :is(.parlor-keypad, .parlor-buttons, .parlor-message:not([data-tone="problem"])) { display: none; }

.parlor-cover {
  position: absolute; inset: 0; display: grid; place-items: center; padding: 1rem; border-radius: inherit;
  background: color-mix(in srgb, var(--back) 75%, transparent); text-align: center;
}
.parlor-cover[data-opaque] { background: var(--back); }
.parlor-cover > div { padding: 1.25rem 1.5rem; border: 1px solid var(--line); border-radius: .875rem; background: var(--surface); }
.parlor-cover p { margin: 0; font-size: 1.125rem; font-weight: 600; }
.parlor-cover .parlor-buttons { margin-top: 1rem; }

:host([controls="game"]) .parlor-common, :host([controls="none"]) :is(.parlor-keypad, .parlor-legend, .parlor-about, .parlor > .parlor-buttons) { display: none; }
:host([controls="game"]) .parlor > .parlor-buttons:not(:has(:not(.parlor-common))) { display: none; }
:host([controls="none"]) .parlor-message { position: absolute; width: 1px; min-height: 0; height: 1px; padding: 0; clip-path: inset(50%); overflow: hidden; }
@media (prefers-reduced-motion: reduce) { .parlor-drawing * { animation: none !important; transition: none !important; } }
`;
