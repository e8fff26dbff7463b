// The channel to `parlor web`. It keeps trying until the server is back.

/** @import { Channel, ChannelListener } from "../types.js" */

export const hasServer = true;

const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2000;

/**
 * @param {ChannelListener} listener
 * @returns {Channel}
 */
export function openChannel(listener) {
  const address = new URL("../rpc", import.meta.url).href.replace(/^http/, "ws");
  let delay = FIRST_RETRY_MS;
  let socket = connect();

  function connect() {
    const attempt = new WebSocket(address);
    let wasOpen = false;
    attempt.onopen = () => {
      wasOpen = true;
      delay = FIRST_RETRY_MS;
      listener.opened();
    };
    attempt.onmessage = (event) => listener.message(event.data);
    attempt.onclose = () => {
      if (wasOpen) listener.closed();
      setTimeout(() => (socket = connect()), delay);
      delay = Math.min(delay * 2, SLOWEST_RETRY_MS);
    };
    return attempt;
  }

  return { send: (text) => socket.send(text) };
}
