import { notify } from "./dom.js";

/**
 * @typedef {{
 *   type?: string, action?: string, text?: string, key?: string, code?: string, modifiers?: number,
 *   x?: number, y?: number, button?: number, deltaX?: number, deltaY?: number,
 * }} Input What the page's keyboard and pointer send, for a session and a desktop alike.
 */

const KEY_EVENT = 4;
const POINTER_EVENT = 5;
const UNICODE_KEYSYMS = 0x01000000;
const NOTCH_PX = 100;
const [ALT, CONTROL, META, SHIFT] = [1, 2, 4, 8];
const MODIFIER_KEYSYMS = new Map([
  [ALT, 0xffe9],
  [CONTROL, 0xffe3],
  [SHIFT, 0xffe1],
]);
/** A character arrives in its final form, so these would only change it a second time. */
const NOT_SENT = /^(Alt|AltGraph|CapsLock|Control|Meta|NumLock|Shift)$/;
/** @type {Record<string, string>} */
const KEYS_IN_TEXT = { "\n": "Enter", "\t": "Tab" };

/** Writes the holder's input to a desktop as RFB messages. noVNC only draws. */
export class ScreenInput {
  #modifiers = 0;
  #buttons = 0;
  #scrolled = { x: 0, y: 0 };
  #socket;
  #screen;
  #namedKeys;

  /**
   * @param {WebSocket} socket
   * @param {{width: number, height: number}} screen
   * @param {Record<string, number[]>} namedKeys noVNC's keysyms for keys such as ArrowLeft
   */
  constructor(socket, screen, namedKeys) {
    this.#socket = socket;
    this.#screen = screen;
    this.#namedKeys = namedKeys;
  }

  /** @param {Input} input */
  send(input) {
    const { type, text = "" } = input;
    if (type === "key") this.#key(input);
    else if (type === "text") this.#type(text);
    else if (type === "paste") this.#paste(text);
    else if (type === "pointer") this.#point(input);
    else if (type === "wheel") this.#scroll(input);
  }

  /**
   * A key is let go at once. Held, the desktop would repeat it for as long as the network stalled.
   * @param {Input} input
   */
  #key({ action, key = "", code = "", modifiers = 0 }) {
    this.#hold(modifiers);
    if (action !== "down" || NOT_SENT.test(key)) return;
    // A shortcut goes by the key's place when its letter is of another alphabet.
    const foreign = this.#modifiers & CONTROL && /^Key.$/.test(code) && key > "\x7f";
    this.#press(foreign ? code.slice(-1).toLowerCase() : key);
  }

  /**
   * Typed, since a terminal and a browser paste by different keys. Enter would send a form.
   * @param {string} pasted
   */
  #paste(pasted) {
    const text = pasted.replace(/[\r\n]+$/, "");
    const question = "This text has line breaks or tabs, which will press Enter or Tab. Type it?";
    this.#hold(0);
    if (!/[\r\n\t]/.test(text) || confirm(question)) this.#type(text);
  }

  /** @param {string} text */
  #type(text) {
    if (/[^\P{Cc}\t\r\n]/u.test(text)) {
      return notify("That text has a control character, so none of it was typed.");
    }
    this.#hold(0);
    for (const each of text.replace(/\r\n?/g, "\n")) this.#press(KEYS_IN_TEXT[each] ?? each);
  }

  /** @param {string} key a character, or a key's name */
  #press(key) {
    const point = [...key].length === 1 ? (key.codePointAt(0) ?? 0) : 0;
    const keysym = point > 0xff ? UNICODE_KEYSYMS + point : point || this.#namedKeys[key]?.[0];
    if (keysym) {
      this.#writeKey(keysym, true);
      this.#writeKey(keysym, false);
    }
  }

  /** @param {number} modifiers A Mac's Command is the desktop's Control. */
  #hold(modifiers) {
    const wanted = modifiers & META ? modifiers | CONTROL : modifiers;
    for (const [bit, keysym] of MODIFIER_KEYSYMS) {
      if ((wanted ^ this.#modifiers) & bit) this.#writeKey(keysym, (wanted & bit) > 0);
    }
    this.#modifiers = wanted;
  }

  /** @param {Input} input */
  #point({ action, button = 0, modifiers = 0, x = 0, y = 0 }) {
    const { width, height } = this.#screen;
    const beside = x < 0 || y < 0 || x >= width || y >= height;
    if (beside && this.#buttons === 0) return;
    if (action !== "move") this.#hold(modifiers);
    if (action === "down") this.#buttons |= 1 << button;
    if (action === "up") this.#buttons &= ~(1 << button);
    this.#writePointer(this.#buttons, x, y);
  }

  /**
   * X has a button for each direction of the wheel.
   * @param {Input} input
   */
  #scroll({ x = 0, y = 0, deltaX = 0, deltaY = 0 }) {
    const total = { x: this.#scrolled.x + deltaX, y: this.#scrolled.y + deltaY };
    this.#scrolled = { x: total.x % NOTCH_PX, y: total.y % NOTCH_PX };
    for (const [distance, button] of [
      [total.y, total.y < 0 ? 3 : 4],
      [total.x, total.x < 0 ? 5 : 6],
    ]) {
      for (let left = Math.abs(distance); left >= NOTCH_PX; left -= NOTCH_PX) {
        this.#writePointer(this.#buttons | (1 << button), x, y);
        this.#writePointer(this.#buttons, x, y);
      }
    }
  }

  /**
   * @param {number} keysym
   * @param {boolean} down
   */
  #writeKey(keysym, down) {
    const message = new DataView(new ArrayBuffer(8));
    message.setUint8(0, KEY_EVENT);
    message.setUint8(1, Number(down));
    message.setUint32(4, keysym);
    this.#socket.send(message);
  }

  /**
   * @param {number} buttons
   * @param {number} x
   * @param {number} y
   */
  #writePointer(buttons, x, y) {
    const message = new DataView(new ArrayBuffer(6));
    message.setUint8(0, POINTER_EVENT);
    message.setUint8(1, buttons);
    message.setUint16(2, Math.min(Math.max(x, 0), this.#screen.width - 1));
    message.setUint16(4, Math.min(Math.max(y, 0), this.#screen.height - 1));
    this.#socket.send(message);
  }
}
