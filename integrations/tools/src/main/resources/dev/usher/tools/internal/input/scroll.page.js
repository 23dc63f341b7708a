// Scrolls the box around an element, or the page's main one, and says where it then is, in percent.
// With no direction it only says where. Null if nothing there scrolls that way.
(
  /** @type {Element} */ element,
  /** @type {{ direction: string, move: boolean }} */ { direction, move },
) => {
  const across = direction === "left" || direction === "right";
  const page = document.scrollingElement ?? document.documentElement;
  const room = (/** @type {Element} */ box) =>
    across ? box.scrollWidth - box.clientWidth : box.scrollHeight - box.clientHeight;
  const scrolls = (/** @type {Element} */ box) =>
    room(box) > 1 &&
    (box === page || /auto|scroll/.test(getComputedStyle(box)[across ? "overflowX" : "overflowY"]));
  const largest = (/** @type {Element[]} */ boxes) =>
    boxes
      .filter(scrolls)
      .sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0];

  /** @type {Element | null | undefined} */
  let box = element;
  while (box && !scrolls(box)) {
    box = box.parentElement ?? /** @type {ShadowRoot} */ (box.getRootNode()).host;
  }
  if (!box || (box === page && element !== document.documentElement)) {
    box = largest([...element.querySelectorAll("*")]) ?? box;
  }
  if (!box) return null;

  if (move) {
    const screen = 0.9 * (across ? box.clientWidth : box.clientHeight);
    const far = direction === "top" || direction === "bottom" ? room(box) : screen;
    const by = /up|top|left/.test(direction) ? -far : far;
    box.scrollBy({ [across ? "left" : "top"]: by, behavior: "instant" });
  }
  return Math.round((100 * Math.abs(across ? box.scrollLeft : box.scrollTop)) / room(box));
};
