// A room's finished game: keeping it for the arcade, and handing it to the player.

/** @import { Description, Values } from "../types.js" */
/** @import { Line } from "./line.js" */
/** @import { Standing } from "./types.js" */
import { packed } from "../arcade/files.js";
import { download, iconButton, showDialog } from "../arcade/widgets.js";
import { html } from "../dom.js";
import { hasRoomsAndArcade, remember } from "./shelf.js";

/**
 * @param {Description} game
 * @param {Values} record
 */
function showDownloads({ name }, { save, text, extension }) {
  const row = (/** @type {string[]} */ [title, about, file, contents]) =>
    html(
      "div",
      { class: "option" },
      html("div", {}, html("b", {}, title), html("small", {}, about)),
      iconButton("save", file, () => download(file, contents)),
    );
  const files = [
    ["The game's own format", "For other programs.", `${name}.${extension}`, text],
    ["A save", "Any Parlor opens it, and its coach can review it.", `${name}-save.json`, `${JSON.stringify(save)}\n`],
  ];
  showDialog("Download", ...files.map(row));
}

/**
 * @param {string} id
 * @param {Description} game
 * @param {Line} line
 * @param {() => void} changed
 */
export function recordKeeper(id, game, line, changed) {
  /** @type {{ round: number, record?: Values } | undefined} */
  let kept;

  /** @param {Standing} standing */
  async function hear({ has_record, round, seat }) {
    if (!has_record) kept = undefined;
    if (!has_record || kept?.round === round) return;
    const asked = (kept = { round, record: undefined });
    asked.record = await line.request("record").catch(() => void (kept = undefined));
    const save = kept?.record?.save;
    if (save && seat !== null && hasRoomsAndArcade) remember(`finished:${id} ${round}`, save);
    changed();
  }

  function buttons() {
    const record = kept?.record;
    if (!record) return [];
    const study = async () => location.assign(`../#/${game.name}/${await packed(record.save)}`);
    return [
      hasRoomsAndArcade && iconButton("study", "Study", study),
      iconButton("save", "Download", () => showDownloads(game, record)),
    ];
  }

  return { hear, buttons };
}
