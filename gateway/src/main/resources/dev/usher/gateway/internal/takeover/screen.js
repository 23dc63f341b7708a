import { byId, make, notify } from "./dom.js";

/**
 * @typedef {EventTarget & {
 *   viewOnly: boolean, scaleViewport: boolean, clipViewport: boolean, dragViewport: boolean,
 *   background: string, focus: () => void, disconnect: () => void,
 *   sendKey: (keysym: number, code: string | null, down?: boolean) => void,
 * }} Rfb The part of noVNC's client that is used.
 */

const RETRY_MS = 1000;
const UNICODE_KEYSYMS = 0x01000000;
/** @type {Record<string, number>} */
const KEYSYMS = {
  Backspace: 0xff08,
  Tab: 0xff09,
  "\t": 0xff09,
  Enter: 0xff0d,
  "\n": 0xff0d,
  Escape: 0xff1b,
  ArrowLeft: 0xff51,
  ArrowUp: 0xff52,
  ArrowRight: 0xff53,
  ArrowDown: 0xff54,
  Delete: 0xffff,
};

/** A bot's desktop in noVNC, laid over the thumbnail for as long as it is connected. */
export class Screen {
  /** Whether the link leads to a desktop rather than a browser session. */
  present = false;
  /** Whether a person has the desktop through another link. */
  withheld = false;
  #frame = make("div", { id: "screen", hidden: true });
  /** @type {Rfb | null} */
  #rfb = null;
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #visible = false;
  #holding = false;
  #zoomed = false;
  #handlers;

  /** @param {{ askTicket: () => void, live: (live: boolean) => void, active: () => void }} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    for (const input of ["keydown", "pointerdown", "pointermove", "wheel"]) {
      this.#frame.addEventListener(input, handlers.active, { capture: true, passive: true });
    }
  }

  /** @param {{ bot: string, withheld: boolean }} desktop */
  show({ bot, withheld }) {
    if (!this.present) {
      const zoom = make("button", { id: "zoom", ariaPressed: "false" }, "Zoom");
      zoom.onclick = () => {
        this.#zoomed = !this.#zoomed;
        zoom.ariaPressed = String(this.#zoomed);
        this.#apply();
      };
      byId("tools").prepend(zoom);
      byId("picture").after(this.#frame);
      byId("room").dataset.desktop = "";
      this.#handlers.live(false);
      byId("browser").ariaLabel = "The bot's desktop";
      byId("hint").textContent = "To paste, press Keyboard first. The text is then typed for you.";
    }
    this.present = true;
    this.withheld = withheld;
    byId("origin").textContent = `Desktop of ${bot}`;
  }

  /**
   * @param {boolean} visible whether this viewer is connected and may see the picture
   * @param {boolean} holding
   */
  update(visible, holding) {
    const wasVisible = this.#visible;
    const began = holding && !this.#holding;
    this.#visible = visible && this.present && !this.withheld;
    this.#holding = holding;
    if (!this.#visible) this.#drop();
    else if (!wasVisible) this.#ask();
    this.#apply();
    if (began) this.#rfb?.focus();
  }

  /** @param {string} ticket */
  async connect(ticket) {
    const module = new URL("novnc/core/rfb.js", import.meta.url).href;
    const { default: RFB } = await import(module).catch(() => ({ default: null }));
    if (!RFB) return notify("noVNC is not installed beside the gateway. Run: usher screen install");
    if (!this.#visible || this.#socket) return;
    clearTimeout(this.#timer);
    const url = new URL("screen", import.meta.url);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.addEventListener("close", () => {
      if (socket !== this.#socket) return;
      this.#drop();
      this.#timer = setTimeout(() => this.#ask(), RETRY_MS);
    });
    socket.onopen = () => {
      socket.send(`${ticket} ${location.hash.slice(1)}`);
      /** @type {Rfb} */
      const rfb = (this.#rfb = new RFB(this.#frame, socket));
      rfb.background = "";
      rfb.addEventListener("connect", () => {
        this.#frame.hidden = false;
        this.#apply();
        this.#handlers.live(true);
        if (this.#holding) rfb.focus();
      });
    };
  }

  /**
   * Types what the page's own text area took: a phone's keyboard, or a paste.
   * @param {{ type?: string, text?: string, key?: string, action?: string }} message
   */
  type({ type, text = "", key = "", action }) {
    const keys = type === "text" ? [...text.replaceAll("\r", "")] : action === "down" ? [key] : [];
    for (const each of keys) {
      const point = [...each].length === 1 ? (each.codePointAt(0) ?? 0) : 0;
      const keysym = KEYSYMS[each] ?? (point > 0xff ? UNICODE_KEYSYMS + point : point);
      if (keysym) this.#rfb?.sendKey(keysym, null);
    }
  }

  #ask() {
    this.#handlers.askTicket();
  }

  /** The gateway filters input itself; viewOnly just keeps a watcher's page quiet. */
  #apply() {
    if (this.#rfb) {
      const zoomed = this.#zoomed && this.#holding;
      this.#rfb.viewOnly = !this.#holding;
      this.#rfb.scaleViewport = !zoomed;
      this.#rfb.clipViewport = this.#rfb.dragViewport = zoomed;
    }
  }

  #drop() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    if (this.#rfb && socket?.readyState === WebSocket.OPEN) this.#rfb.disconnect();
    else socket?.close();
    this.#rfb = null;
    this.#frame.hidden = true;
    if (this.present) this.#handlers.live(false);
  }
}
