// The switch between light and dark.

/** @import { Description } from "../types.js" */
import { connection } from "../connection.js";
import { iconButton } from "./widgets.js";

const SETTING = "web.theme";

/** @param {Description} game Any game whose host the page needs anyway. */
export function themeButton(game) {
  const { style } = document.documentElement;
  const systemTheme = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

  function toggle() {
    const theme = (style.colorScheme || systemTheme()) === "dark" ? "light" : "dark";
    // Choosing the system's own theme goes back to following it.
    style.colorScheme = theme === systemTheme() ? "" : theme;
    // A choice that cannot be kept still holds for this visit.
    connection(game)
      .request("set_setting", { name: SETTING, value: style.colorScheme })
      .catch(() => {});
  }

  connection(game)
    .request("get_setting", { name: SETTING })
    .then(
      (theme) => (style.colorScheme ||= theme ?? ""),
      () => {},
    );
  return iconButton("contrast", "Theme", toggle, { class: "quiet" });
}
