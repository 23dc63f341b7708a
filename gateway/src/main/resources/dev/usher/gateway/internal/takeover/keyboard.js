import { byId, modifiers } from "./dom.js";

/** @import { Send } from "./messages" */

// Android reports Backspace only as a change of text, so there must be some to delete.
const PADDING = "\u200b".repeat(8);
const MAX_TEXT = 20_000;
const KEY_CODES = { Backspace: 8, Enter: 13 };
const NOT_KEYS = new Set(["Dead", "Process", "Unidentified"]);
const COMPOSING = 229;

/** Sends what is typed into an unseen text area: keys as keys, and anything else as text. */
export class Keyboard {
  #area = /** @type {HTMLTextAreaElement} */ (byId("keys"));
  /** @type {Map<string, KeyboardEvent>} */
  #held = new Map();
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const area = this.#area;
    area.addEventListener("focus", () => this.#reset());
    area.addEventListener("blur", () => this.#releaseAll());
    area.addEventListener("keydown", (event) => this.#down(event));
    area.addEventListener("keyup", (event) => this.#up(event));
    area.addEventListener("compositionend", () => this.#flush());
    area.addEventListener("input", (event) => {
      if (!(event instanceof InputEvent && event.isComposing)) this.#flush();
    });
    area.addEventListener("paste", (event) => {
      event.preventDefault();
      this.#type(event.clipboardData?.getData("text/plain") ?? "");
    });
  }

  open() {
    this.#area.focus({ preventScroll: true });
  }

  close() {
    this.#area.blur();
  }

  /** @param {keyof KEY_CODES} key */
  press(key) {
    for (const action of ["down", "up"]) {
      this.#send({ type: "key", action, key, code: key, keyCode: KEY_CODES[key], modifiers: 0 });
    }
  }

  /** @param {KeyboardEvent} event */
  #down(event) {
    const { key } = event;
    if (key === "Escape" && event.shiftKey) {
      byId("hand-back").focus();
      return;
    }
    const paste =
      ((event.ctrlKey || event.metaKey) && key.toLowerCase() === "v") ||
      (event.shiftKey && key === "Insert");
    const altGraph =
      event.getModifierState("AltGraph") || (event.altKey && /^[^\da-z]$/iu.test(key));
    // These become text in the area, which #flush sends.
    if (paste || altGraph || event.isComposing || event.keyCode === COMPOSING || NOT_KEYS.has(key))
      return;
    event.preventDefault();
    this.#held.set(event.code || key, event);
    this.#key("down", event, modifiers(event));
  }

  /** @param {KeyboardEvent} event */
  #up(event) {
    if (this.#held.delete(event.code || event.key)) this.#key("up", event, modifiers(event));
    // A Mac reports no release for a key pressed with Command.
    if (event.key === "Meta") this.#releaseAll();
  }

  #releaseAll() {
    this.#held.forEach((event) => this.#key("up", event, 0));
    this.#held.clear();
  }

  /**
   * @param {"down" | "up"} action
   * @param {KeyboardEvent} event
   * @param {number} modifiers
   */
  #key(action, { key, code, keyCode }, modifiers) {
    this.#send({ type: "key", action, key, code, keyCode: keyCode < 256 ? keyCode : 0, modifiers });
  }

  /** Sends how the area differs from its padding, so that no order of events sends text twice. */
  #flush() {
    const { value } = this.#area;
    const text = value.replaceAll(PADDING[0], "");
    if (text === "\n") {
      this.press("Enter");
    } else if (text) {
      this.#type(text);
    } else if (value.length < PADDING.length) {
      this.press("Backspace");
    }
    this.#reset();
  }

  /** @param {string} text */
  #type(text) {
    const characters = [...text];
    for (let at = 0; at < characters.length; at += MAX_TEXT) {
      this.#send({ type: "text", text: characters.slice(at, at + MAX_TEXT).join("") });
    }
  }

  #reset() {
    this.#area.value = PADDING;
    this.#area.setSelectionRange(PADDING.length, PADDING.length);
  }
}
