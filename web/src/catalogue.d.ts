/** `catalogue.js` is made from the games, by `parlor web` and by `parlor-site`. */

import type { Description } from "./types.js";

export const games: Description[];
