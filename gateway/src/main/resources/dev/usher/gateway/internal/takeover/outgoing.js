/** @typedef {{type?: string, action?: string} & Record<string, unknown>} Typed */
/** @typedef {(arrived: boolean) => void} Settle */

const CHUNK_BYTES = 128 * 1024;

/**
 * The holder's input on its way to the gateway. It goes in order and once: what is done during an
 * upload waits behind the files, and nothing is sent again after a lost connection.
 */
export class Outgoing {
  #serial = 0;
  /** @type {{serial: number, settle: Settle}[]} */
  #unconfirmed = [];
  /** @type {{message: Typed, settle: Settle}[] | null} Null unless files are being sent. */
  #backlog = null;
  #write;

  /** @param {(message: object) => void} write */
  constructor(write) {
    this.#write = write;
  }

  /**
   * @param {Typed} message
   * @returns {Promise<boolean>} whether the gateway confirmed that it has the message
   */
  send(message) {
    return new Promise((settle) => {
      if (!this.#backlog) return this.#post(message, settle);
      if (isMove(message) && isMove(this.#backlog.at(-1)?.message)) this.#backlog.pop();
      this.#backlog.push({ message, settle });
    });
  }

  /**
   * Answers a file chooser.
   * @param {string} id the chooser's
   * @param {File[]} files
   * @param {(bytes: number) => void} onProgress
   * @returns {Promise<boolean>} rejects if a file cannot be read
   */
  async upload(id, files, onProgress) {
    const backlog = (this.#backlog = /** @type {{message: Typed, settle: Settle}[]} */ ([]));
    const contents = await Promise.all(files.map((file) => file.arrayBuffer())).catch((cause) => {
      this.abandon();
      throw cause;
    });
    if (backlog !== this.#backlog) return false;
    let sent = 0;
    files.forEach(({ name, type, size }, index) => {
      this.#write({ type: "file", name, mimeType: type || "application/octet-stream" });
      for (let at = 0; at < size; at += CHUNK_BYTES) {
        const chunk = contents[index].slice(at, at + CHUNK_BYTES);
        const bytes = (sent += chunk.byteLength);
        this.#write(chunk);
        this.#post({ type: "beat" }, (arrived) => arrived && onProgress(bytes));
      }
    });
    this.#backlog = null;
    const arrived = this.send({ type: "upload", id });
    backlog.forEach(({ message, settle }) => this.#post(message, settle));
    return arrived;
  }

  /** @param {number} serial the gateway has everything up to this message */
  confirm(serial) {
    while (this.#unconfirmed[0]?.serial <= serial) this.#unconfirmed.shift()?.settle(true);
  }

  /** Gives up on all that is on its way, and says whether there was anything. */
  abandon() {
    const lost = [...this.#unconfirmed, ...(this.#backlog ?? [])];
    this.#unconfirmed = [];
    this.#backlog = null;
    lost.forEach(({ settle }) => settle(false));
    return lost.length > 0;
  }

  /**
   * @param {Typed} message
   * @param {Settle} settle
   */
  #post(message, settle) {
    if (isMove(message) || message.type === "wheel" || message.type === "resize") {
      // No harm comes of losing these, and there are many.
      this.#write(message);
      settle(true);
    } else {
      this.#unconfirmed.push({ serial: ++this.#serial, settle });
      this.#write({ ...message, serial: this.#serial });
    }
  }
}

/** @param {Typed} [message] */
function isMove(message) {
  return message?.action === "move";
}
