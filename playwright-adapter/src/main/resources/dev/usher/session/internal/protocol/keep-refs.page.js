// Runs in Playwright's own world. It gives an element a new ref whenever the element's role or name
// changes, as when "Follow" becomes "Unfollow". This makes the new ref the old one.
() => {
  /** @type {WeakMap<Element, { ref: string }>} */
  const given = new WeakMap();
  Object.defineProperty(Element.prototype, "_ariaRef", {
    configurable: true,
    get() {
      return given.get(this);
    },
    set(/** @type {{ ref: string }} */ next) {
      next.ref = given.get(this)?.ref ?? next.ref;
      given.set(this, next);
    },
  });
};
