import { byId } from "./dom.js";

const MOST_MAGNIFIED = 6;
const STEP = 1.8;
const WIDEST_PAGE_PX = 1920;
const TALLEST_PAGE_PX = 4096;
// A pinch that ends a little past the whole picture only meant to show the whole picture.
const DELIBERATE_PINCH = 0.8;

/**
 * Zooming and panning. Zooming in magnifies the picture on this screen alone. Zooming out past the
 * whole picture gives the page a larger viewport, as a browser's own zoom does.
 */
export class Zoom {
  /** Page pixels to a pixel of the stage, before any magnification. */
  widening = 1;
  #magnification = 1;
  /** The part of the magnified picture that is left of and above the stage, in stages. */
  #offset = { x: 0, y: 0 };
  #pinchedPast = 1;
  #mayWiden = false;
  #onWidened;

  /** @param {() => void} onWidened */
  constructor(onWidened) {
    this.#onWidened = onWidened;
    byId("zoom-in").onclick = () => this.magnify(STEP, this.#centre());
    byId("zoom-out").onclick = () =>
      this.magnified ? this.magnify(1 / STEP, this.#centre()) : this.#widen(STEP);
    byId("zoom-reset").onclick = () => this.reset();
    this.#render();
  }

  get magnified() {
    return this.#magnification > 1;
  }

  /** @param {boolean} mayWiden whether this viewer sets the size of the page */
  update(mayWiden) {
    this.#mayWiden = mayWiden;
    this.#render();
  }

  reset() {
    this.#magnification = 1;
    this.#widen(1 / this.widening);
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} about the point that stays where it is
   */
  magnify(factor, { clientX, clientY }) {
    const stage = byId("stage").getBoundingClientRect();
    const wanted = this.#magnification * this.#pinchedPast * factor;
    const next = wanted < 1.01 ? 1 : Math.min(wanted, MOST_MAGNIFIED);
    const growth = next / this.#magnification;
    const x = (clientX - stage.left) / stage.width;
    const y = (clientY - stage.top) / stage.height;
    this.#offset = { x: (this.#offset.x + x) * growth - x, y: (this.#offset.y + y) * growth - y };
    this.#magnification = next;
    this.#render();
  }

  /**
   * As {@link magnify}, for one step of a pinch, which may go on past the whole picture.
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} about
   */
  pinch(factor, about) {
    const past = Math.min(this.#magnification * this.#pinchedPast * factor, 1);
    this.magnify(factor, about);
    this.#pinchedPast = past;
  }

  endPinch() {
    const past = this.#pinchedPast;
    this.#pinchedPast = 1;
    if (past < DELIBERATE_PINCH) this.#widen(1 / past);
  }

  /**
   * Moves over the magnified picture by some pixels of this screen.
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]} what is left over at the picture's edge
   */
  pan(x, y) {
    const { width, height } = byId("stage").getBoundingClientRect();
    const wanted = { x: this.#offset.x + x / width, y: this.#offset.y + y / height };
    this.#offset = wanted;
    this.#render();
    return [(wanted.x - this.#offset.x) * width, (wanted.y - this.#offset.y) * height];
  }

  /** @param {number} factor */
  #widen(factor) {
    if (this.#mayWiden) {
      this.widening = Math.max(1, Math.min(this.widening * factor, this.#widest()));
      this.#onWidened();
    }
    this.#render();
  }

  #widest() {
    const { clientWidth, clientHeight } = byId("stage");
    return Math.min(WIDEST_PAGE_PX / clientWidth, TALLEST_PAGE_PX / clientHeight);
  }

  /** Along the top, where the picture of a wide page hangs on a tall screen. */
  #centre() {
    const { left, top, width } = byId("stage").getBoundingClientRect();
    return { clientX: left + width / 2, clientY: top };
  }

  #render() {
    const within = (/** @type {number} */ offset) =>
      Math.min(Math.max(offset, 0), this.#magnification - 1);
    this.#offset = { x: within(this.#offset.x), y: within(this.#offset.y) };
    // By size and not by a transform, so that a desktop's screen is drawn again at the new size.
    const { style } = byId("lens");
    style.width = style.height = `${100 * this.#magnification}%`;
    style.left = `${-100 * this.#offset.x}%`;
    style.top = `${-100 * this.#offset.y}%`;
    const widens = this.#mayWiden && this.widening < this.#widest();
    const widened = this.#mayWiden && this.widening > 1;
    byId("zoom-in").toggleAttribute("disabled", this.#magnification >= MOST_MAGNIFIED);
    byId("zoom-out").toggleAttribute("disabled", !this.magnified && !widens);
    byId("zoom-reset").toggleAttribute("disabled", !this.magnified && !widened);
  }
}
