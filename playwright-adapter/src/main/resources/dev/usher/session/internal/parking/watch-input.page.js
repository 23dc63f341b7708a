/**
 * Notes the fields that get input in this document, and answers `unsaved.page.js`. A field counts
 * for as long as it is in the page, unless the page has emptied it, as a chat does its box.
 */
() => {
  /** @type {Set<Element>} */
  const edited = new Set();

  /** @param {Event} event */
  const note = (event) => {
    const field = event.composedPath()[0];
    for (const old of edited) if (!old.isConnected) edited.delete(old);
    if (field instanceof Element) edited.add(field);
  };

  /** @param {Element} field */
  const isEmptied = (field) => {
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
      // A code editor takes keys in a hidden field, and keeps the text elsewhere.
      const isHidden = field.offsetWidth < 10 || getComputedStyle(field).opacity === "0";
      const isInView = !isHidden && field.offsetHeight >= 10;
      return field.value === "" && field.defaultValue === "" && isInView;
    }
    return field instanceof HTMLElement && field.isContentEditable && !field.innerText.trim();
  };

  for (const type of ["beforeinput", "input", "change"]) addEventListener(type, note, true);
  addEventListener("usher:unsaved", (event) => {
    if (event instanceof CustomEvent) {
      event.detail.push([...edited].some((field) => field.isConnected && !isEmptied(field)));
    }
  });
};
