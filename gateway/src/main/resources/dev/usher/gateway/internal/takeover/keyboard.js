import { byId, modifiers, notify, setText } from "./dom.js";

/** @import { Send } from "./messages" */

// Android reports Backspace only as a change of text, so there must be some to delete.
const PADDING = "\u200b".repeat(8);
const MAX_TEXT = 20_000;
const KEY_CODES = { Backspace: 8, Enter: 13 };
const NOT_KEYS = new Set(["Dead", "Process", "Unidentified"]);
const COMPOSING = 229;
// Other alphabets have another letter on it.
const V_KEY = 86;
/** @type {Record<string, string>} Keys that are the browser's, by the button that they press. */
const BROWSER_KEYS = {
  F5: "reload",
  "Shortcut+r": "reload",
  "Alt+ArrowLeft": "back",
  "Alt+ArrowRight": "forward",
  "Shortcut+=": "zoom-in",
  "Shortcut++": "zoom-in",
  "Shortcut+-": "zoom-out",
  "Shortcut+0": "zoom-reset",
};
const ON_A_MAC = /Mac|iP/.test(navigator.platform);

/** Sends what is typed into an unseen text area: keys as keys, and anything else as text. */
export class Keyboard {
  #area = /** @type {HTMLTextAreaElement} */ (byId("keys"));
  /** @type {Map<string, KeyboardEvent>} */
  #held = new Map();
  /** The part of the area's text that the page already has. */
  #sent = "";
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const area = this.#area;
    this.#reset();
    area.addEventListener("focus", () => this.#reset());
    area.addEventListener("blur", () => {
      this.#flush();
      this.#releaseAll();
    });
    area.addEventListener("keydown", (event) => this.#down(event));
    area.addEventListener("keyup", (event) => this.#up(event));
    area.addEventListener("compositionend", () => this.#flush());
    area.addEventListener("input", (event) => {
      if (event instanceof InputEvent && event.isComposing) this.#compose();
      else this.#flush();
    });
    area.addEventListener("paste", (event) => {
      event.preventDefault();
      const text = event.clipboardData?.getData("text/plain") ?? "";
      this.settle();
      if (text) this.#type("paste", text);
      else notify("Only text can be pasted here.");
    });
  }

  open() {
    this.#area.focus({ preventScroll: true });
  }

  close() {
    this.#area.blur();
  }

  /** Ends a word that is being composed, so that it lands ahead of whatever is done next. */
  settle() {
    if (this.#area.value !== PADDING && document.activeElement === this.#area) {
      this.close();
      this.open();
    }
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
    const shortcut = event.ctrlKey || event.metaKey;
    // On a Mac, Option and an arrow moves by a word.
    const prefix = shortcut ? "Shortcut+" : event.altKey && !ON_A_MAC ? "Alt+" : "";
    const button = BROWSER_KEYS[prefix + key];
    if (button && byId(button).offsetParent) {
      event.preventDefault();
      byId(button).click();
      return;
    }
    const paste =
      (shortcut && (key.toLowerCase() === "v" || event.keyCode === V_KEY)) ||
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

  /** A word is shown here until it is whole. Digits go at once, since a code's boxes move on. */
  #compose() {
    const text = this.#text();
    if (/^\d*$/.test(text)) this.#sendChange(text);
    this.#showUnsent(text.slice(this.#sent.length));
  }

  /** Sends how the area differs from its padding, so that no order of events sends text twice. */
  #flush() {
    const text = this.#text();
    if (text || this.#sent) this.#sendChange(text);
    else if (this.#area.value.length < PADDING.length) this.press("Backspace");
    this.#reset();
  }

  /** @param {string} text */
  #sendChange(text) {
    while (!text.startsWith(this.#sent)) {
      this.#sent = this.#sent.slice(0, -1);
      this.press("Backspace");
    }
    const added = text.slice(this.#sent.length);
    this.#sent = text;
    if (added === "\n") this.press("Enter");
    else this.#type("text", added);
  }

  /**
   * @param {"text" | "paste"} type
   * @param {string} text
   */
  #type(type, text) {
    const characters = [...text];
    for (let at = 0; at < characters.length; at += MAX_TEXT) {
      this.#send({ type, text: characters.slice(at, at + MAX_TEXT).join("") });
    }
  }

  #text() {
    return this.#area.value.replaceAll(PADDING[0], "");
  }

  /** @param {string} text */
  #showUnsent(text) {
    setText("composing", text);
    byId("composing").hidden = !text;
  }

  #reset() {
    this.#sent = "";
    this.#showUnsent("");
    this.#area.value = PADDING;
    this.#area.setSelectionRange(PADDING.length, PADDING.length);
  }
}
