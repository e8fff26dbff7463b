// Turns the buttons of gamepads into actions. The first pad is the first player's, and the second the second's.

/** @import { Action } from "../types.js" */

/** How far a stick is pushed before it counts as the direction pad. */
const TILT = 0.6;

/**
 * The numbers of the buttons that are down. Pushing the stick up is too easy a slip to stand for a button.
 * @param {Gamepad} pad
 */
function pressed({ buttons, axes: [across = 0, down = 0] }) {
  const tilted = [across < -TILT && 14, across > TILT && 15, down > TILT && 13].filter((button) => button !== false);
  return [...buttons.flatMap((button, number) => (button.pressed ? [number] : [])), ...tilted];
}

/**
 * Polls once a frame while there is a pad, until `signal` ends.
 * @param {() => Action[]} actions Those that work now, which is none while another element has the focus.
 * @param {(action: string) => void} press
 * @param {(action: string) => void} release
 * @param {AbortSignal} signal
 */
export function listenToGamepads(actions, press, release, signal) {
  /** @type {Set<Action>} */
  let down = new Set();
  let isPolling = false;

  function connected() {
    try {
      return navigator.getGamepads().filter((pad) => pad !== null);
    } catch {
      // A frame or an insecure page may not be allowed to ask.
      return [];
    }
  }

  function poll() {
    const [pads, before] = [signal.aborted ? [] : connected(), down];
    const ofPad = (/** @type {Gamepad} */ pad, /** @type {number} */ index) =>
      actions().filter(
        (action) => action.player !== (index ? "left" : "right") && pressed(pad).some((it) => action.pad.includes(it)),
      );
    down = new Set(pads.flatMap(ofPad));
    for (const action of before) if (action.held && !down.has(action)) release(action.name);
    for (const action of down) if (!before.has(action)) press(action.name);
    isPolling = pads.length > 0;
    if (isPolling) requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", () => isPolling || poll(), { signal });
  poll();
}
