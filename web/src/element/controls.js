// What an element shows around and over its board: the message, the buttons and the cover.

/** @import { Button, Description, Panel } from "../types.js" */
import { arrange, fill, html, setText, update } from "../dom.js";

/** @typedef {{ label: string, act: () => void }} Choice */

/**
 * Puts a panel's paragraphs in a box, which is hidden without any.
 * @param {HTMLElement} box
 * @param {string[]} paragraphs
 */
export function showAbout(box, paragraphs = []) {
  box.hidden = paragraphs.length === 0;
  if (box.textContent === paragraphs.join("")) return;
  fill(
    box,
    paragraphs.map((words) => html("p", {}, words)),
  );
}

export class Controls {
  about = html("div", { class: "parlor-about", part: "about", tabindex: 0, hidden: true });
  message = html("p", { class: "parlor-message", part: "message", role: "status" });
  keypad = html("div", { class: "parlor-keypad", part: "keypad" });
  row = html("div", { class: "parlor-buttons", part: "buttons" });
  legend = html("div", { class: "parlor-legend", part: "legend" });
  cover = html("div", { class: "parlor-cover", part: "cover", hidden: true });
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #coverWords = "";
  #game;
  #act;
  #release;

  /**
   * @param {Description} game
   * @param {(action: string) => void} act
   * @param {(action: string) => void} release
   */
  constructor(game, act, release) {
    this.#game = game;
    this.#act = act;
    this.#release = release;
  }

  /** @param {Panel} panel */
  show({ message, buttons, passive, status, can_undo, about }) {
    showAbout(this.about, about);
    this.say(message?.tone ?? "plain", message?.text ?? "");
    const isOver = status.state !== "playing";
    const common = [
      this.#button({ action: "undo", label: "Undo" }, { class: "parlor-common", disabled: !can_undo }),
      this.#button(
        { action: "hint", label: "Hint" },
        { class: "parlor-common", disabled: isOver, hidden: !this.#game.coached },
      ),
      this.#button(
        { action: "new_game", label: isOver ? "Play again" : "New game" },
        { class: isOver ? "parlor-common parlor-primary" : "parlor-common" },
      ),
    ];
    const own = (/** @type {boolean} */ keypad) =>
      buttons
        .filter((button) => button.keypad === keypad)
        .map((button) => this.#button(button, { class: button.spent && "parlor-spent" }));
    arrange(this.keypad, own(true));
    arrange(this.row, passive ? own(false) : [...own(false), ...common]);
  }

  /**
   * @param {string} tone
   * @param {string} text
   */
  say(tone, text) {
    const { message } = this;
    if (update(message, { "data-tone": tone }).textContent === text) return;
    setText(message, text);
    // A keyboard can scroll only what takes the focus. One pixel is the height of a message that is only spoken.
    const scrolls = () => message.clientHeight > 1 && message.scrollHeight > message.clientHeight;
    requestAnimationFrame(() => update(message, { tabindex: scrolls() && 0 }));
  }

  /**
   * @param {Pick<Button, "action" | "label"> & Partial<Button>} button
   * @param {import("../dom.js").Attributes} attributes
   */
  #button({ action, label, pressed = null, borrowed, tint }, attributes) {
    const known = this.#game.actions.find(({ name }) => name === action);
    const listeners = () => (known?.player ? this.#steering(action) : { onclick: () => this.#act(action) });
    const element = this.#buttons.get(action) ?? html("button", { type: "button", part: "button", ...listeners() });
    const isOnlySign = !/[\p{L}\p{N}]/u.test(label);
    this.#buttons.set(action, element);
    setText(element, label);
    element.style.background = tint ? `var(--${tint})` : "";
    return update(element, {
      "aria-pressed": pressed !== null && String(pressed),
      "aria-label": tint?.replace("-soft", "") ?? (isOnlySign && known?.label),
      title: known?.keys[0] && `${borrowed ? label : known.label} (${known.keys[0]})`,
      ...attributes,
    });
  }

  /**
   * A button that steers acts as it goes down, and lasts until it comes up.
   * @param {string} action
   * @returns {import("../dom.js").Attributes}
   */
  #steering(action) {
    return {
      onpointerdown: (event) => {
        /** @type {Element} */ (event.target).setPointerCapture(/** @type {PointerEvent} */ (event).pointerId);
        this.#act(action);
      },
      onlostpointercapture: () => this.#release(action),
      oncontextmenu: (event) => event.preventDefault(),
      // The keyboard and screen readers click without a pointer.
      onclick: (event) => {
        if (/** @type {PointerEvent} */ (event).pointerType) return;
        this.#act(action);
        this.#release(action);
      },
    };
  }

  /**
   * Covers the board with some words and choices, or with no words uncovers it.
   * @param {string} words
   * @param {Choice[]} choices The first is the main one.
   * @param {boolean} hidesBoard
   */
  setCover(words, choices = [], hidesBoard = false) {
    if (words === this.#coverWords) return;
    this.#coverWords = words;
    const buttons = choices.map(({ label, act }, index) =>
      html("button", { type: "button", part: "button", class: index === 0 && "parlor-primary", onclick: act }, label),
    );
    update(this.cover, { hidden: !words, "data-opaque": hidesBoard });
    fill(this.cover, [
      words &&
        html("div", {}, html("p", { role: "alert" }, words), html("div", { class: "parlor-buttons" }, ...buttons)),
    ]);
  }
}
