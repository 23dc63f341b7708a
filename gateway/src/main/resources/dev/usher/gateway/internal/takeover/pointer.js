import { byId, modifiers, notify } from "./dom.js";

/** @import { Point, Press, Send } from "./messages" */
/** @import { Picture } from "./picture.js" */
/** @import { Zoom } from "./zoom.js" */

const LINE_PX = 32;
const WHEEL_PX_TO_DOUBLE = 200;
const DOUBLE_PRESS_MS = 600;
const DOUBLE_PRESS_PX = 48;
/** @type {Record<number, string>} */
const HISTORY_BUTTONS = { 3: "back", 4: "forward" };

/** Sends the mouse, and the clicks, drags and scrolls that touches stand for. */
export class Pointer {
  /** @type {object | null} */
  #move = null;
  /** @type {(Point & {deltaX: number, deltaY: number}) | null} */
  #scroll = null;
  /** @type {MouseEvent | null} */
  #overlayClick = null;
  #picture;
  #zoom;
  #send;
  #onPress;

  /**
   * @param {Picture} picture
   * @param {Zoom} zoom
   * @param {Send} send
   * @param {(point: Point, kind: Press) => void} onPress
   */
  constructor(picture, zoom, send, onPress) {
    this.#picture = picture;
    this.#zoom = zoom;
    this.#send = send;
    this.#onPress = onPress;
    for (const overlay of [byId("sheet"), byId("prompt")]) {
      overlay.addEventListener("click", (event) => (this.#overlayClick = event), true);
    }
    this.#followMouse(picture.canvas);
  }

  /**
   * Puts a button down, unless the press cannot have been meant for what is now under it.
   * @param {MouseEvent} event
   * @param {Press} kind
   */
  press(event, kind) {
    const click = this.#overlayClick;
    if (
      click &&
      event.timeStamp - click.timeStamp < DOUBLE_PRESS_MS &&
      Math.hypot(event.clientX - click.clientX, event.clientY - click.clientY) < DOUBLE_PRESS_PX
    ) {
      notify("That was a double press, so only the first counted.");
      return false;
    }
    if (this.#picture.refitting) {
      notify("The page was changing size, so that press was not sent. Press again.");
      return false;
    }
    this.#onPress(this.#picture.locate(event), kind);
    if (kind !== "mouse") this.point("move", event);
    this.point("down", event);
    return true;
  }

  /**
   * @param {"move" | "down" | "up"} action
   * @param {MouseEvent} event
   */
  point(action, event) {
    const message = {
      type: "pointer",
      action,
      ...this.#picture.locate(event),
      button: action === "move" ? 0 : Math.max(event.button, 0),
      clicks: action === "move" ? 0 : Math.min(event.detail || 1, 3),
      modifiers: modifiers(event),
    };
    if (action === "move") {
      this.#flushSoon();
      this.#move = message;
    } else {
      this.#flush();
      this.#send(message);
    }
  }

  /**
   * Pans a magnified picture to its edge, and scrolls the page from there.
   * @param {MouseEvent} at
   * @param {number} x in pixels of this screen
   * @param {number} y
   */
  scroll(at, x, y) {
    const [restX, restY] = this.#zoom.magnified ? this.#zoom.pan(x, y) : [x, y];
    if (restX || restY) {
      const scale = this.#picture.scale;
      this.#flushSoon();
      this.#scroll = {
        ...this.#picture.locate(at),
        deltaX: restX * scale + (this.#scroll?.deltaX ?? 0),
        deltaY: restY * scale + (this.#scroll?.deltaY ?? 0),
      };
    }
  }

  /**
   * Mouse events, because pointer events do not count clicks.
   * @param {HTMLElement} canvas
   */
  #followMouse(canvas) {
    /** @type {Set<number>} */
    const held = new Set();
    canvas.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (event.button <= 2 && this.press(event, "mouse")) held.add(event.button);
    });
    addEventListener("mousemove", (event) => {
      if (held.size > 0 || event.target === canvas) this.point("move", event);
    });
    addEventListener("mouseup", (event) => {
      if (held.delete(event.button)) this.point("up", event);
      if (event.target === canvas && event.button in HISTORY_BUTTONS) {
        event.preventDefault();
        byId(HISTORY_BUTTONS[event.button]).click();
      }
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // Otherwise this browser would leave the page to show the file.
    canvas.addEventListener("dragover", (event) => event.preventDefault());
    canvas.addEventListener("drop", (event) => {
      event.preventDefault();
      notify("Nothing can be dropped here. To send a file, press the page's own button for it.");
    });
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PX;
        // A touchpad reports a pinch in this way.
        if (event.ctrlKey) {
          this.#zoom.magnify(2 ** ((-event.deltaY * unit) / WHEEL_PX_TO_DOUBLE), event);
        } else {
          this.scroll(event, event.deltaX * unit, event.deltaY * unit);
        }
      },
      { passive: false },
    );
  }

  /** Moves and scrolls go once a frame, and always ahead of the click that follows them. */
  #flush() {
    if (this.#move) this.#send(this.#move);
    if (this.#scroll) this.#send({ type: "wheel", ...this.#scroll });
    this.#move = this.#scroll = null;
  }

  #flushSoon() {
    if (!this.#move && !this.#scroll) requestAnimationFrame(() => this.#flush());
  }
}
