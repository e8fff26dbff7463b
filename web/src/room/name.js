// The name that the others see.

import { html } from "../dom.js";
import { recall, remember } from "./shelf.js";

export function nameField() {
  const attributes = { id: "name", type: "text", maxlength: 24, autocomplete: "nickname", value: recall("name") };
  const field = html("input", attributes);
  const row = html("div", { class: "option" }, html("label", { for: "name" }, "Your name"), html("div", {}, field));
  return { row, keep: () => (remember("name", field.value), field.value) };
}
