// What the markup says of a control that has no name, such as a button that is only an icon.
(/** @type {Element} */ control) => {
  const parts = [control, ...[...control.querySelectorAll("*")].slice(0, 5)];
  const first = (/** @type {string} */ name) =>
    parts.map((part) => part.getAttribute(name)).find((value) => value);
  const icon = parts
    .flatMap((part) => [...part.classList])
    .find((name) =>
      /^(fa|bi|mdi|lucide|octicon|glyphicon|icon)-(?!fw|solid|regular|lg)/.test(name),
    );
  const said = ["title", "data-tooltip", "data-tooltip-content", "data-testid", "data-icon"].map(
    first,
  );
  // An id with a number in it is likely made up by a framework.
  const id = /\d/.test(control.id) ? "" : control.id;
  return [...new Set([said.find((value) => value) ?? id, icon])].filter((word) => word).join(" ");
};
