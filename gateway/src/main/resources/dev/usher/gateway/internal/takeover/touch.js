/** @import { Point } from "./messages" */
/** @import { Picture } from "./picture.js" */
/** @import { Pointer } from "./pointer.js" */
/** @import { Zoom } from "./zoom.js" */

const TAP_SLOP_PX = 8;
const REST_TO_DRAG_MS = 450;

/**
 * Reads fingers. A tap clicks and a swipe scrolls. A finger drags if it rests first, or starts on
 * something that is made to be dragged. Two fingers zoom and pan.
 * @param {Picture} picture
 * @param {Pointer} pointer
 * @param {Zoom} zoom
 * @param {{
 *   drags: (from: Point, sideways: boolean) => boolean,
 *   swipedSideways: () => void,
 * }} page
 */
export function followTouch(picture, pointer, zoom, page) {
  const { canvas } = picture;
  /** @type {Map<number, PointerEvent>} Where each finger last was. */
  const fingers = new Map();
  /** @type {{start: PointerEvent, last: PointerEvent, as: "tap" | "swipe" | "drag"} | null} */
  let single = null;

  function letGo() {
    if (single?.as === "drag") pointer.point("up", single.last);
    single = null;
  }

  function spread() {
    const [a, b] = fingers.values();
    return {
      clientX: (a.clientX + b.clientX) / 2,
      clientY: (a.clientY + b.clientY) / 2,
      size: Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1),
    };
  }

  /** @param {PointerEvent} event */
  function pinch(event) {
    const before = spread();
    fingers.set(event.pointerId, event);
    const after = spread();
    zoom.pinch(after.size / before.size, before);
    zoom.pan(before.clientX - after.clientX, before.clientY - after.clientY);
  }

  /** @param {PointerEvent} event */
  function slide(event) {
    fingers.set(event.pointerId, event);
    if (!single) return;
    const { start, last } = single;
    if (single.as === "tap") {
      const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (Math.hypot(x, y) < TAP_SLOP_PX) return;
      const sideways = Math.abs(x) > Math.abs(y);
      const drags =
        event.timeStamp - start.timeStamp > REST_TO_DRAG_MS ||
        page.drags(picture.locate(start), sideways);
      single.as = drags && pointer.press(start, "drag") ? "drag" : "swipe";
      if (!drags && sideways && !zoom.magnified) page.swipedSideways();
    }
    if (single.as === "drag") pointer.point("move", event);
    else pointer.scroll(start, last.clientX - event.clientX, last.clientY - event.clientY);
    single.last = event;
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch") return;
    fingers.set(event.pointerId, event);
    letGo();
    if (fingers.size === 1) single = { start: event, last: event, as: "tap" };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (fingers.has(event.pointerId)) (fingers.size > 1 ? pinch : slide)(event);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId)) zoom.endPinch();
  });
  canvas.addEventListener("pointercancel", (event) => {
    if (fingers.delete(event.pointerId)) zoom.endPinch();
    letGo();
  });
  // A phone opens its keyboard only for a focus made within touchend.
  canvas.addEventListener("touchend", (event) => {
    // Otherwise the browser would repeat the tap as mouse events.
    if (event.cancelable) event.preventDefault();
    if (single?.as === "tap" && pointer.press(single.start, "tap")) {
      pointer.point("up", single.start);
    }
    letGo();
  });
}
