/**
 * Resolves once a selector has a visible match. It never polls, so no wait can be quicker.
 * @param {string} selector
 */
(selector) =>
  new Promise((resolve) => {
    const look = () => {
      if ([...document.querySelectorAll(selector)].some((match) => match.checkVisibility())) {
        observer.disconnect();
        resolve(true);
      }
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    look();
  });
