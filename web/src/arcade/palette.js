// The page's own colours, which are those that all games share.

/** @import { Description } from "../types.js" */
import { styleSheet } from "../dom.js";
import { paletteDeclarations } from "../element/style.js";

/** @param {Description[]} games */
export function adoptPalette(games) {
  const shared = games[0].palette.filter((swatch) =>
    games.every(({ palette }) => palette.some(({ name }) => name === swatch.name)),
  );
  const lastOfEach = [...new Map(shared.map((swatch) => [swatch.name, swatch])).values()];
  document.adoptedStyleSheets = [styleSheet(`:root { ${paletteDeclarations(lastOfEach)} }`)];
}
