// The face of a component that has no drawing: its text, and a field for typed moves.

/** @import { Scene } from "../types.js" */
import { causeOf, html, setText, update } from "../dom.js";

export class Plain {
  #text = html("pre", { part: "text", tabindex: 0 });
  #typing = html("span");
  field = html("input", { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  #form;
  box;

  /**
   * @param {(move: string) => Promise<unknown>} play
   * @param {(message: string) => void} refuse
   */
  constructor(play, refuse) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      refuse("");
      play(this.field.value).then(
        () => this.#form.reset(),
        (error) => refuse(causeOf(error)),
      );
    };
    const label = html("label", {}, this.#typing, this.field);
    this.#form = html("form", { onsubmit }, label, html("button", { part: "button" }, "Enter"));
    this.box = html("div", { class: "parlor-plain", part: "plain", hidden: true }, this.#text, this.#form);
  }

  /** @param {Scene} scene */
  show({ plain, panel }) {
    this.box.hidden = !plain;
    if (!plain) return;
    setText(this.#text, plain.text);
    setText(this.#typing, plain.typing);
    update(this.#form, { hidden: panel.passive });
  }
}
