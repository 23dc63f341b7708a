// Says what kind of field an element is, and what it holds.
(/** @type {HTMLElement} */ element) => {
  if (!element.isConnected) return { gone: true };
  const attributes = Object.fromEntries(
    ["type", "autocomplete", "name", "id", "placeholder", "aria-label"].map((name) => [
      name,
      element.getAttribute(name) ?? "",
    ]),
  );
  if (element instanceof HTMLSelectElement) return { kind: "select", multiple: element.multiple };
  const toggle = /^(checkbox|radio|switch)$/;
  if (toggle.test(element.getAttribute("role") ?? attributes.type)) return { kind: "toggle" };
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    // A code editor takes keys through a textarea that it keeps out of sight.
    const tiny = (/** @type {Element | null} */ box) =>
      !!box && box.getClientRects().length > 0 && Math.min(box.clientWidth, box.clientHeight) < 5;
    const style = getComputedStyle(element);
    const parent = element.parentElement;
    const unseen =
      element.getClientRects().length > 0 &&
      (tiny(element) ||
        (parent && tiny(parent) && getComputedStyle(parent).overflow === "hidden") ||
        style.opacity === "0" ||
        style.color === "rgba(0, 0, 0, 0)");
    return {
      kind: element.type === "textarea" && unseen ? "editor" : "field",
      type: element.type,
      value: element.value,
      maxLength: element.maxLength,
      attributes,
    };
  }
  const edits =
    element.isContentEditable || !!(/** @type {{ editContext?: object }} */ (element).editContext);
  if (edits) return { kind: "editor" };
  return {
    kind: element.matches("[role=combobox], [role=listbox], [aria-haspopup]")
      ? "dropdown"
      : "other",
  };
};
