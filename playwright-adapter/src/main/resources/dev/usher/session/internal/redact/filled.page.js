/**
 * Describes the fields that hold something and are laid out, whatever their role or state.
 *
 * @param {(HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement)[]} fields
 */
(fields) =>
  fields.flatMap((field, index) => {
    if (!field.value || !field.checkVisibility({ visibilityProperty: true })) return [];
    const root = /** @type {Document} */ (field.getRootNode());
    const named = (field.getAttribute("aria-labelledby") ?? "").split(/\s+/);
    const labels = [...(field.labels ?? []), ...named.map((id) => root.getElementById(id))];
    const wordsOf = (/** @type {Node} */ node) =>
      node.contains(field) ? [...node.childNodes].filter((part) => !part.contains(field)) : [node];
    const label = labels
      .flatMap((node) => (node ? wordsOf(node) : []))
      .map(({ textContent }) => textContent)
      .join(" ");
    const dotted = getComputedStyle(field).getPropertyValue("-webkit-text-security");
    const attributes = Object.fromEntries(
      ["autocomplete", "name", "id", "placeholder", "maxlength", "aria-label"].map((name) => [
        name,
        field.getAttribute(name) ?? "",
      ]),
    );
    return {
      ...attributes,
      index,
      type: /disc|circle|square/.test(dotted) ? "password" : field.type,
      label: label.trim() || field.title,
      value: field.value,
    };
  });
