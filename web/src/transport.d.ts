/** `transport.js` is one of the modules in `transport/`, chosen by `parlor web` or by `parlor-site`. */

import type { Channel, ChannelListener, Description } from "./types.js";

/** Whether one server hosts every game. It can go away, and come back without its components. */
export const hasServer: boolean;
export function openChannel(listener: ChannelListener, game: Description): Channel;
