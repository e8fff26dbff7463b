// Lets a game's keys work wherever on the page the focus is.

/** @param {{ element: HTMLElement, signal: AbortSignal }} table */
export function forwardKeys({ element, signal }) {
  /** @param {KeyboardEvent} event */
  function forward(event) {
    const target = /** @type {Element} */ (event.target);
    const isForTarget = target.closest("button, a") && [" ", "Enter"].includes(event.key);
    if (target === element || isForTarget || document.querySelector("dialog[open]")) return;
    const { key, code, repeat, ctrlKey, metaKey, altKey, shiftKey } = event;
    const copy = new KeyboardEvent(event.type, {
      key,
      code,
      repeat,
      ctrlKey,
      metaKey,
      altKey,
      shiftKey,
      modifierCapsLock: event.getModifierState("CapsLock"),
      cancelable: true,
    });
    if (element.dispatchEvent(copy)) return;
    event.preventDefault();
    if (key.startsWith("Arrow")) element.focus();
  }
  document.addEventListener("keydown", forward, { signal });
  document.addEventListener("keyup", forward, { signal });
}
