import { byId, setText } from "./dom.js";
import { Zoom } from "./zoom.js";

/** @import { Send } from "./messages" */

// The surface vouches for its picture every two seconds.
const STALE_MS = 5000;
const HEADER_BYTES = 12;
const RESIZE_DELAY_MS = 150;
const LONGEST_REFIT_MS = 3000;

/** The live picture, its health, and the size of the page behind it. */
export class Picture {
  canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
  zoom = new Zoom(() => this.fit());
  /** Whether the tab in front is waiting for a new page. */
  loading = false;
  #page = { width: 0, height: 0 };
  #trueAt = 0;
  #newest = 0;
  #connected = false;
  #withheld = false;
  #thumbnail = false;
  #covered = false;
  #fittedWidth = 0;
  #wanted = { width: 0, until: 0 };
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    let timer = 0;
    const touch = matchMedia("(pointer: coarse)");
    new ResizeObserver(() => {
      // A phone's keyboard changes the height alone, and must not move the field being typed in.
      if (!touch.matches || byId("stage").clientWidth !== this.#fittedWidth) {
        clearTimeout(timer);
        timer = setTimeout(() => this.fit(), RESIZE_DELAY_MS);
      }
    }).observe(byId("stage"));
    setInterval(() => this.#render(), 500);
  }

  /** Asks for a viewport of the stage's size on this screen, or larger when zoomed out. */
  fit() {
    const { clientWidth, clientHeight } = byId("stage");
    const within = (/** @type {number} */ size) =>
      Math.min(Math.max(Math.round(size * this.zoom.widening), 100), 4096);
    this.#fittedWidth = clientWidth;
    if (within(clientWidth) !== this.#wanted.width) {
      this.#wanted = { width: within(clientWidth), until: Date.now() + LONGEST_REFIT_MS };
    }
    this.#send({
      type: "resize",
      width: within(clientWidth),
      height: within(clientHeight),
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

  /** @param {{width: number, height: number} | null} screen a desktop's, while it is live */
  showAsThumbnail(screen) {
    this.#thumbnail = true;
    this.#covered = screen !== null;
    this.#page = screen ?? this.#page;
    this.#render();
  }

  /** Page pixels to a pixel of this screen. */
  get scale() {
    const box = this.canvas.getBoundingClientRect();
    return Math.max(this.#page.width / box.width, this.#page.height / box.height);
  }

  /** Whether the page is being laid out at another width than the picture shows. */
  get refitting() {
    const { width, until } = this.#wanted;
    return !this.#thumbnail && width !== this.#page.width && Date.now() < until;
  }

  /**
   * Where an event is in the page. The picture is centred along the top of its canvas.
   * @param {{clientX: number, clientY: number}} event
   */
  locate({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: (clientX - box.left - box.width / 2) * this.scale + this.#page.width / 2,
      y: (clientY - box.top) * this.scale,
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
    } else if (this.loading) {
      health = "Loading…";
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
