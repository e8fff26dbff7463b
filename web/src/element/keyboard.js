// Turns keys into actions.

/** @import { Action } from "../types.js" */

/** @param {string} code */
export const letterAt = (code) => /^Key([A-Z])$/.exec(code)?.[1].toLowerCase();

/** @param {string} code */
export const isModifier = (code) => /^(Shift|Control|Alt|Meta)(Left|Right)$/.test(code);

/**
 * What a key types, whether or not Caps Lock is on. In another alphabet, it is the Latin letter in that place.
 * @param {KeyboardEvent} event
 */
function character(event) {
  const { key, code, shiftKey } = event;
  const letter = /^[a-z]$/i.test(key) ? key : /^[\p{L}\p{M}]$/u.test(key) && letterAt(code);
  if (!letter || (letter === key && !event.getModifierState("CapsLock"))) return key;
  return shiftKey ? letter.toUpperCase() : letter.toLowerCase();
}

/**
 * A key's name as descriptions give it: `h`, `R`, `Left`, `Ctrl+z`.
 * @param {KeyboardEvent} event
 */
export function keyName(event) {
  const { key, ctrlKey, metaKey, altKey } = event;
  const base = key === " " ? "Space" : character(event).replace(/^Arrow/, "");
  // Windows reports AltGr, which only picks a character, as both.
  if (ctrlKey && altKey) return base;
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${base}`;
}

/**
 * The name of a digit's key with Shift, whatever sign that types. A keyboard that needs Shift for its digits has none.
 * @param {KeyboardEvent} event
 */
function shiftedDigit({ key, code, shiftKey, ctrlKey, metaKey }) {
  const digit = shiftKey && /^Digit(\d)$/.exec(code)?.[1];
  if (digit && (ctrlKey || metaKey)) return `Ctrl+Shift+${digit}`;
  return digit && key !== digit ? `Shift+${digit}` : "";
}

/**
 * Whether an action's keys work while two share the keyboard, or while they do not.
 * @param {Action} action
 * @param {boolean} isShared
 */
export function isLive({ player }, isShared) {
  return player === null || (player !== "alone") === isShared;
}

/**
 * The action that steers by this key. It goes by the key's place too, and Shift does not change it.
 * @param {Action[]} actions
 * @param {KeyboardEvent} event
 * @param {boolean} isModifierHeld Whether a modifier is down for a step of its own, so that none counts.
 */
function steering(actions, event, isModifierHeld) {
  const [{ code, ctrlKey, metaKey, altKey }, name] = [event, keyName(event)];
  const bare = name.replace(/^(Ctrl\+)?(Alt\+)?/, "");
  const isCommand = (ctrlKey || metaKey || altKey) && !isModifierHeld && !isModifier(code);
  const names = isCommand ? [name] : [code, name, bare, bare.toLowerCase(), letterAt(code) ?? ""];
  return names.flatMap((key) => actions.filter(({ player, keys }) => player && keys.includes(key)))[0];
}

/**
 * @param {HTMLElement} host
 * @param {() => Action[]} actions The first that has a key gets it.
 * @param {(action: string) => void} press
 * @param {(action: string) => void} release
 * @param {(key: string, isBound: boolean) => boolean} type Takes the key, if it is part of a typed move.
 * @returns {() => void} Lets go of every key.
 */
export function listenToKeys(host, actions, press, release, type) {
  /**
   * The held and the steering actions, by the physical key that is down.
   * @type {Map<string, Action>}
   */
  const down = new Map();

  /** @param {string} code */
  function letGo(code) {
    const action = down.get(code);
    down.delete(code);
    if (action?.held) release(action.name);
  }

  host.addEventListener("keydown", (event) => {
    const name = keyName(event);
    const origin = /** @type {Element} */ (event.composedPath()[0]);
    const owner = (/** @type {string} */ key) => actions().find(({ keys }) => keys.includes(key));
    const steered = steering(actions(), event, [...down.keys()].some(isModifier));
    const action = steered ?? owner(shiftedDigit(event)) ?? owner(name);
    if (origin.localName === "input" || event.defaultPrevented) return;
    if (type(name, Boolean(action))) return event.preventDefault();
    if (!action || (origin.localName === "button" && (name === "Enter" || name === "Space"))) return;
    event.preventDefault();
    if ((action.held || action.player) && event.repeat) return;
    if (action.held || action.player) down.set(event.code, action);
    press(action.name);
  });
  host.addEventListener("keyup", (event) => letGo(event.code));
  const letAllGo = () => [...down.keys()].forEach(letGo);
  host.addEventListener("focusout", letAllGo);
  return letAllGo;
}
