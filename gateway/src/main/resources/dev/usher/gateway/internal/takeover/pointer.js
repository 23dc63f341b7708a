import { modifiers } from "./dom.js";

/** @import { Send } from "./messages" */
/** @import { Picture } from "./picture.js" */

const TAP_SLOP_PX = 8;
const HOLD_TO_DRAG_MS = 450;
const LINE_PX = 32;

/**
 * Sends the mouse and touches. A tap clicks, a swipe scrolls, and a finger that rests first drags.
 * @param {Picture} picture
 * @param {Send} send
 * @param {(point: {x: number, y: number}, byTouch: boolean) => void} onPress
 */
export function followPointer(picture, send, onPress) {
  const { canvas } = picture;
  /** @type {object | null} */
  let move = null;
  /** @type {{x: number, y: number, deltaX: number, deltaY: number} | null} */
  let scroll = null;
  /** @type {{start: PointerEvent, last: PointerEvent, as: "tap" | "swipe" | "drag"} | null} */
  let touch = null;
  let mouseDown = false;

  // Moves and scrolls go once a frame, and always ahead of the click that follows them.
  function flush() {
    if (move) send(move);
    if (scroll) send({ type: "wheel", ...scroll });
    move = scroll = null;
  }

  function flushSoon() {
    if (!move && !scroll) requestAnimationFrame(flush);
  }

  /**
   * @param {"move" | "down" | "up"} action
   * @param {MouseEvent} event
   */
  function point(action, event) {
    const message = {
      type: "pointer",
      action,
      ...picture.locate(event),
      button: Math.max(event.button, 0),
      clicks: action === "move" ? 0 : Math.min(event.detail || 1, 3),
      modifiers: modifiers(event),
    };
    if (action === "move") {
      flushSoon();
      move = message;
    } else {
      flush();
      send(message);
    }
  }

  /**
   * @param {MouseEvent} at
   * @param {number} deltaX
   * @param {number} deltaY
   */
  function wheel(at, deltaX, deltaY) {
    flushSoon();
    scroll = {
      ...picture.locate(at),
      deltaX: deltaX + (scroll?.deltaX ?? 0),
      deltaY: deltaY + (scroll?.deltaY ?? 0),
    };
  }

  // Mouse events, because pointer events do not count clicks.
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (event.button > 2) return;
    mouseDown = true;
    point("down", event);
    onPress(picture.locate(event), false);
  });
  addEventListener("mousemove", (event) => {
    if (mouseDown || event.target === canvas) point("move", event);
  });
  addEventListener("mouseup", (event) => {
    if (mouseDown && event.button <= 2) point("up", event);
    mouseDown &&= event.buttons !== 0;
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PX;
      wheel(event, event.deltaX * unit, event.deltaY * unit);
    },
    { passive: false },
  );

  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch" && event.isPrimary) {
      touch = { start: event, last: event, as: "tap" };
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    if (touch?.start.pointerId !== event.pointerId) return;
    const { start, last } = touch;
    if (touch.as === "tap") {
      if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < TAP_SLOP_PX)
        return;
      touch.as = event.timeStamp - start.timeStamp > HOLD_TO_DRAG_MS ? "drag" : "swipe";
      if (touch.as === "drag") point("down", start);
    }
    if (touch.as === "drag") {
      point("move", event);
    } else {
      const { zoom } = picture;
      wheel(start, (last.clientX - event.clientX) * zoom, (last.clientY - event.clientY) * zoom);
    }
    touch.last = event;
  });
  canvas.addEventListener("pointercancel", () => {
    if (touch?.as === "drag") point("up", touch.last);
    touch = null;
  });
  // A phone opens its keyboard only for a focus made within touchend.
  canvas.addEventListener("touchend", (event) => {
    // Otherwise the browser would repeat the tap as mouse events.
    if (event.cancelable) event.preventDefault();
    if (touch?.as === "tap") {
      onPress(picture.locate(touch.start), true);
      point("move", touch.start);
      point("down", touch.start);
    }
    if (touch && touch.as !== "swipe") point("up", touch.last);
    touch = null;
  });
}
