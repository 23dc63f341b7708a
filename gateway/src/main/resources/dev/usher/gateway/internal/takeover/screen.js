import { byId, make, modifiers, notify } from "./dom.js";
import { ScreenInput } from "./screen-input.js";

/** @import { Input } from "./screen-input.js" */

/**
 * @typedef {EventTarget & {
 *   viewOnly: boolean, scaleViewport: boolean, background: string, disconnect: () => void,
 * }} Rfb The part of noVNC's client that is used.
 */

const RETRY_MS = 1000;
const SLOW_MS = 1000;
const NORMAL_CLOSE = 1000;

/**
 * A bot's desktop, drawn by noVNC for as long as it is connected. It lies under the picture, which
 * is then transparent, so keys, touches and zooming work as they do for a session.
 */
export class Screen {
  /** Whether the link leads to a desktop rather than a browser session. */
  present = false;
  /** Whether a person has the desktop through another link. */
  withheld = false;
  #frame = make("div", { id: "screen", hidden: true, inert: true });
  /** @type {Rfb | null} */
  #rfb = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {(() => ScreenInput) | null} */
  #newInput = null;
  /** @type {ScreenInput | null} */
  #input = null;
  /** @type {Promise<boolean> | null} */
  #draining = null;
  #timer = 0;
  #visible = false;
  /** Whether the person's latest copy was made on the desktop, and so is what they would paste. */
  #copiedThere = false;
  #handlers;

  /**
   * @param {{
   *   askTicket: () => void,
   *   live: (size: {width: number, height: number} | null) => void,
   * }} handlers
   */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /** @param {{ bot: string, withheld: boolean }} desktop */
  show({ bot, withheld }) {
    if (!this.present) {
      byId("picture").before(this.#frame);
      byId("room").dataset.desktop = "";
      this.#handlers.live(null);
      byId("browser").ariaLabel = "The bot's desktop";
      byId("stage").addEventListener("keydown", (event) => this.#followClipboard(event), true);
      addEventListener("blur", () => (this.#copiedThere = false));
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
    this.#visible = visible && this.present && !this.withheld;
    if (!holding) {
      // The gateway has let go of whatever was held, and emptied the desktop's clipboard.
      this.#input = null;
      this.#copiedThere = false;
      byId("picture").style.cursor = "";
    }
    if (!this.#visible) this.#drop();
    else if (!wasVisible) this.#handlers.askTicket();
  }

  /** @param {string} ticket */
  async connect(ticket) {
    const [RFB, namedKeys] = await Promise.all(["rfb.js", "input/domkeytable.js"].map(fromNoVnc));
    if (!RFB) return notify("noVNC is not installed beside the gateway. Run: usher screen install");
    if (!this.#visible || this.#socket) return;
    clearTimeout(this.#timer);
    const url = new URL("screen", import.meta.url);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.addEventListener("close", () => {
      if (socket !== this.#socket) return;
      this.#drop();
      this.#timer = setTimeout(this.#handlers.askTicket, RETRY_MS);
    });
    socket.onopen = () => {
      socket.send(`${ticket} ${location.hash.slice(1)}`);
      /** @type {Rfb} */
      const rfb = (this.#rfb = new RFB(this.#frame, socket));
      rfb.background = "";
      rfb.viewOnly = true;
      rfb.addEventListener("connect", () => {
        const { width, height } = this.#canvas();
        this.#frame.hidden = false;
        rfb.scaleViewport = true;
        this.#newInput = () => new ScreenInput(socket, { width, height }, namedKeys);
        this.#handlers.live({ width, height });
      });
    };
  }

  /**
   * @param {Input} input the holder's
   * @returns {boolean} whether it was sent
   */
  send(input) {
    this.#input ??= this.#newInput?.() ?? null;
    if (this.#input) {
      this.#input.send(input);
      byId("picture").style.cursor = this.#canvas().style.cursor.replace(/^none$/, "");
    } else if (input.text || input.action === "down") {
      notify("The desktop's screen is not connected, so that was not sent.");
    }
    return this.#input !== null;
  }

  /**
   * Waits for input that is on its way, which Hand back would overtake on the other socket. The
   * gateway closes, as a browser gives a close of its own only two seconds.
   * @returns {Promise<boolean>} whether it all arrived
   */
  async drain() {
    const socket = this.#socket;
    if (socket && this.#input) {
      this.#input = this.#newInput = null;
      socket.send("end");
      const slow = setTimeout(notify, SLOW_MS, "Waiting for your text to reach the desktop…");
      this.#draining = new Promise((resolve) =>
        socket.addEventListener("close", ({ code }) => {
          clearTimeout(slow);
          this.#draining = null;
          resolve(code === NORMAL_CLOSE);
        }),
      );
    }
    return this.#draining ?? true;
  }

  /** @param {KeyboardEvent} event */
  #followClipboard(event) {
    const { code, ctrlKey, metaKey } = event;
    const key = /^[a-z]$/i.test(event.key) ? event.key : code.replace("Key", "").toLowerCase();
    if (!ctrlKey && !metaKey) return;
    if (/^[cx]$/i.test(key)) this.#copiedThere = true;
    if (/^v$/i.test(key) && this.#copiedThere) {
      event.preventDefault();
      event.stopPropagation();
      this.send({ type: "key", action: "down", key, modifiers: modifiers(event) });
    }
  }

  /** The newest, as noVNC removes an earlier one only once its socket has closed. */
  #canvas() {
    return [...this.#frame.querySelectorAll("canvas")].reverse()[0];
  }

  #drop() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    if (this.#rfb && socket?.readyState === WebSocket.OPEN) this.#rfb.disconnect();
    else socket?.close();
    this.#rfb = this.#input = this.#newInput = null;
    this.#frame.hidden = true;
    if (this.present) this.#handlers.live(null);
  }
}

/** @param {string} name */
async function fromNoVnc(name) {
  const module = await import(new URL(`novnc/core/${name}`, import.meta.url).href).catch(
    () => null,
  );
  return module?.default;
}
