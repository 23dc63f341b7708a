import { byId, setText } from "./dom.js";

/** @import { Send } from "./messages" */

// The surface vouches for its picture every two seconds.
const STALE_MS = 5000;
const HEADER_BYTES = 12;
const RESIZE_DELAY_MS = 150;

/** The live picture, its health, and the size of the page behind it. */
export class Picture {
  canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
  #page = { width: 0, height: 0 };
  #trueAt = 0;
  #newest = 0;
  #connected = false;
  #withheld = false;
  #thumbnail = false;
  #covered = false;
  #fittedWidth = 0;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    let timer = 0;
    const touch = matchMedia("(pointer: coarse)");
    new ResizeObserver(() => {
      // A phone's keyboard changes the height alone, and must not move the field being typed in.
      if (!touch.matches || this.canvas.clientWidth !== this.#fittedWidth) {
        clearTimeout(timer);
        timer = setTimeout(() => this.fit(), RESIZE_DELAY_MS);
      }
    }).observe(this.canvas);
    setInterval(() => this.#render(), 500);
  }

  /** Asks for a viewport of the picture's size on this screen. */
  fit() {
    const within = (/** @type {number} */ size) => Math.min(Math.max(size, 100), 4096);
    this.#fittedWidth = this.canvas.clientWidth;
    this.#send({
      type: "resize",
      width: within(this.canvas.clientWidth),
      height: within(this.canvas.clientHeight),
      scale: Math.min(Math.max(devicePixelRatio, 1), 2),
    });
  }

  /** @param {ArrayBuffer} data width, height and age, then a JPEG */
  async draw(data) {
    const header = new DataView(data);
    const turn = ++this.#newest;
    const bitmap = await createImageBitmap(new Blob([data.slice(HEADER_BYTES)]));
    if (turn === this.#newest && !this.#withheld) {
      this.#page = { width: header.getInt32(0), height: header.getInt32(4) };
      this.#trueAt = Math.max(this.#trueAt, Date.now() - header.getInt32(8));
      this.canvas.width = bitmap.width;
      this.canvas.height = bitmap.height;
      this.canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
      this.canvas.dataset.viewport = `${this.#page.width}x${this.#page.height}`;
      this.#render();
    }
    bitmap.close();
  }

  pulse() {
    this.#trueAt = Date.now();
    this.#render();
  }

  /**
   * @param {boolean} connected
   * @param {boolean} withheld whether someone else has the page
   */
  update(connected, withheld) {
    this.#connected = connected;
    this.#withheld = withheld;
    if (withheld) {
      this.#page = { width: 0, height: 0 };
      this.canvas.width = 0;
    }
    this.#render();
  }

  /** @param {boolean} covered whether a desktop's live screen lies over its thumbnail */
  showAsThumbnail(covered) {
    this.#thumbnail = true;
    this.#covered = covered;
    this.#render();
  }

  /** Page pixels to a pixel of this screen. */
  get zoom() {
    const box = this.canvas.getBoundingClientRect();
    return Math.max(this.#page.width / box.width, this.#page.height / box.height);
  }

  /**
   * Where an event is in the page. The picture is centred along the top of its canvas.
   * @param {{clientX: number, clientY: number}} event
   */
  locate({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: (clientX - box.left - box.width / 2) * this.zoom + this.#page.width / 2,
      y: (clientY - box.top) * this.zoom,
    };
  }

  #render() {
    const blank = this.#page.width === 0 && !this.#covered;
    const age = Date.now() - this.#trueAt;
    const live = this.#connected && !blank && (this.#covered || age < STALE_MS);
    const fresh = this.#thumbnail && !this.#covered ? "Thumbnail" : "Live";
    let health = live ? fresh : `Stale · ${Math.floor(age / 1000)} s old`;
    if (!this.#connected) {
      health = "Reconnecting…";
    } else if (blank) {
      health = "Connected";
    }
    setText("health", health);
    byId("health").toggleAttribute("data-live", live || (this.#connected && blank));
    this.canvas.toggleAttribute("data-stale", !live);
    byId("veil").hidden = !blank;
    setText(
      "veil",
      this.#withheld
        ? "The picture is hidden from all but the person in control."
        : "Waiting for the picture…",
    );
  }
}
