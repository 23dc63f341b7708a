/**
 * Puts a question to the document's surveyor, which is first made if `make` is given. The surveyor is
 * long, so it is sent once for each document.
 *
 * @param {string} question JSON: an order for a look, the role of a control, or null to empty the
 *   password fields
 * @param {() => {look(order: unknown): string, control(role: string): Element | null, wipe(): void}} [make]
 * @returns {string | Element | null} empty text if the document has no surveyor yet
 */
(question, make) => {
  const key = Symbol.for("usher.login");
  if (make && !(key in window)) {
    Object.defineProperty(window, key, { value: make() });
  }
  const surveyor = Reflect.get(window, key);
  const asked = JSON.parse(question);
  if (asked === null) {
    surveyor?.wipe();
    return "";
  }
  if (typeof asked === "string") {
    return surveyor?.control(asked) ?? null;
  }
  return surveyor?.look(asked) ?? "";
};
