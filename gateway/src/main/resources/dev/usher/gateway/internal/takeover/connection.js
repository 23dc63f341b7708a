/** @import { Message } from "./messages" */

const SILENCE_MS = 20_000;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 5000;

/** The socket to the gateway. It reconnects until it is stopped, and never replays input. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #retryMs = FIRST_RETRY_MS;
  #handlers;

  /**
   * @param {{
   *   hello: () => object,
   *   message: (message: Message) => void,
   *   picture: (data: ArrayBuffer) => Promise<void>,
   *   lost: () => void,
   * }} handlers
   */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  start() {
    this.stop();
    const url = new URL("socket", import.meta.url);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.send({ type: "hello", ...this.#handlers.hello() });
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.#retry();
    this.#expectMessage();
  }

  /** Whether it has been stopped, and so is not trying. */
  get stopped() {
    return this.#timer === 0;
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
  }

  /** @param {object} message JSON, or an ArrayBuffer with a chunk of a file */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(message instanceof ArrayBuffer ? message : JSON.stringify(message));
    }
  }

  /** @param {string | ArrayBuffer} data */
  #receive(data) {
    this.#expectMessage();
    if (data instanceof ArrayBuffer) {
      this.#handlers.picture(data).finally(() => this.send({ type: "seen" }));
      return;
    }
    /** @type {Message} */
    const message = JSON.parse(data);
    if (message.type === "Beat") {
      // An answer, not a timer: a tab in the background has its timers slowed.
      this.#retryMs = FIRST_RETRY_MS;
      this.send({ type: "beat" });
    } else {
      this.#handlers.message(message);
    }
  }

  #expectMessage() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #retry() {
    this.stop();
    this.#handlers.lost();
    this.#timer = setTimeout(() => this.start(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }
}
