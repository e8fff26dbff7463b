// What this browser remembers of rooms: a name, the seats' tokens, and finished games on their way to the arcade.

/** @import { Values } from "../types.js" */

const PREFIX = "parlor-rooms:";
/** Without storage, a seat lasts as long as the page does. */
const unstored = new Map();

/** Whether the server has both rooms and the arcade. */
export const hasRoomsAndArcade = Boolean(document.querySelector('meta[name="parlor-rooms"]'));

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    unstored.set(PREFIX + name, JSON.stringify(value));
  }
}

/** @param {string} name */
export const recall = (name) => read(PREFIX + name);

/** @param {string} name */
export const arcadeSetting = (name) => read(`parlor:settings:${name}`);

/** @param {string} name */
export function forget(name) {
  if (!unstored.delete(PREFIX + name) && recall(name)) localStorage.removeItem(PREFIX + name);
}

/**
 * Everything whose name starts in this way, with the rest of its name.
 * @param {string} start
 * @returns {[string, Values][]}
 */
export function recallAll(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => [key.slice((PREFIX + start).length), read(key) ?? {}]);
  } catch {
    return [];
  }
}

/** @param {number} bytes A multiple of 3. */
export function secret(bytes) {
  const text = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(bytes))));
  return text.replaceAll("+", "-").replaceAll("/", "_");
}
