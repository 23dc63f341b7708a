/**
 * Says which markers have been visible in this document, however briefly. The first call, made
 * before the page's own scripts, starts the watch.
 *
 * @param {{ css: string, text: string }[]} markers
 * @returns {number[]} positions in the list
 */
(markers) => {
  const key = Symbol.for("usher.sightings");
  const page = /** @type {{ [key]?: Set<number> }} */ (window);

  /** @param {{ css: string, text: string }} marker */
  const isShown = ({ css, text }) =>
    [...document.querySelectorAll(css)].some(
      (element) =>
        (!text || element.textContent?.trim() === text) &&
        element.getBoundingClientRect().height > 0 &&
        element.checkVisibility({ visibilityProperty: true }),
    );

  const look = () => markers.forEach((marker, at) => isShown(marker) && page[key]?.add(at));

  if (!page[key]) {
    page[key] = new Set();
    new MutationObserver(look).observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
    });
  }
  look();
  return [...page[key]];
};
