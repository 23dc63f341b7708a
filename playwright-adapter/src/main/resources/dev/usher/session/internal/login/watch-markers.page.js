/**
 * Waits for a marker with the browser's own selectors.
 *
 * `IN` is what Playwright would find too. `LOOK` means that the time is up or `loggedOut` shows, and
 * `BLIND` that a marker or the page needs more than plain CSS.
 *
 * @param {{loggedIn?: string, loggedOut?: string, millis: number}} order
 * @returns {Promise<"IN" | "LOOK" | "BLIND">}
 */
({ loggedIn, loggedOut, millis }) =>
  new Promise((resolve) => {
    const TICK_MS = 50;

    /**
     * Unlike a query, this refuses a selector of which the browser would skip a part.
     * @param {string | undefined} marker
     */
    const isPlain = (marker) => !marker || CSS.supports(`selector(:is(${marker}))`);

    /** @param {string | undefined} marker */
    const matches = (marker) => (marker ? [...document.querySelectorAll(marker)] : []);

    /** @param {Element} element */
    const isVisible = (element) => {
      const { width, height } = element.getBoundingClientRect();
      return width > 0 && height > 0 && element.checkVisibility({ checkVisibilityCSS: true });
    };

    /** Playwright looks inside shadow roots, and through elements that have no box of their own. */
    const needsPlaywright = () =>
      matches("*").some((element) => element.shadowRoot) ||
      [...matches(loggedIn), ...matches(loggedOut)].some(
        (element) => getComputedStyle(element).display === "contents",
      );

    if (!isPlain(loggedIn) || !isPlain(loggedOut)) {
      resolve("BLIND");
      return;
    }

    /** @param {"IN" | "LOOK" | "BLIND"} finding */
    const finish = (finding) => {
      observer.disconnect();
      clearInterval(ticks);
      clearTimeout(next);
      clearTimeout(limit);
      resolve(finding);
    };
    const look = () => {
      if (matches(loggedIn).some(isVisible)) {
        // A negation can match here, and fail on what Playwright finds in a shadow root.
        finish(needsPlaywright() ? "BLIND" : "IN");
      } else if (matches(loggedOut).some(isVisible)) {
        finish("LOOK");
      }
    };
    // A change of style is left to the next tick, since measuring after each would slow the page.
    // The look is a task of its own, so it sees nothing that a script adds and at once hides.
    let next = 0;
    const observer = new MutationObserver(() => {
      next ||= setTimeout(() => {
        next = 0;
        look();
      });
    });
    const ticks = setInterval(() => {
      look();
      if (needsPlaywright()) {
        finish("BLIND");
      }
    }, TICK_MS);
    const limit = setTimeout(() => finish("LOOK"), millis);
    observer.observe(document, { subtree: true, childList: true });
    look();
  });
