// The field that an element stands for: itself, its label's control, or the one field inside it.
(/** @type {HTMLElement} */ element) => {
  const fields =
    "input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false]), [role=textbox]";
  if (element.matches("input, textarea, select")) return element;
  if (element.isContentEditable) {
    let host = element;
    while (host.parentElement?.isContentEditable) host = host.parentElement;
    return host;
  }
  if (element.matches("[role=textbox], [role=checkbox], [role=radio], [role=switch]"))
    return element;
  const labelled = element.closest("label")?.control;
  if (labelled) return labelled;
  const inside = [...(element.shadowRoot ?? element).querySelectorAll(fields)].filter(
    (field) =>
      field.getClientRects().length > 0 && !field.matches("[readonly], [aria-hidden=true]"),
  );
  const boxes = inside.every((field) => field.getAttribute("maxlength") === "1");
  return inside.length === 1 || (inside.length > 1 && boxes) ? inside[0] : element;
};
