/**
 * Keeps an agent from getting at the secrets in this document's fields. Usher masks a value that it
 * knows, so a field that holds one can be replaced or emptied, but not copied, dragged or changed in
 * part, and nothing can be undone. It rests while a person has the page: see `hooks.page.js`.
 *
 * @param {string[] | HTMLInputElement | null} given the secrets, or a field that holds one; null in
 *   a document that is loading, where the server or the browser may put one back in its field
 */
(given) => {
  const values = given instanceof Element ? [given.value] : given;
  const SECRET_FIELD = /password|one-time-code|cc-(number|csc)|cv[cv]|\botp/i;
  const CARD = /^[2-6]([ -]?\d){14,18}$/;
  // One digit of a split code would match every field and text that has that digit.
  const SHORTEST = 3;
  const TYPED_IN = ["password", "text", "tel", "number"];

  // A document has one seal, which later runs add to.
  const announce = () =>
    dispatchEvent(new CustomEvent("usher:seal", { detail: values, cancelable: true }));
  if (!announce()) return;
  /** @type {Set<string>} */
  const secrets = new Set();
  /** The fields whose text is the agent's own. */
  const written = new WeakSet();
  let undoBarred = false;
  let resting = false;

  /** Many frameworks copy a field's text to its attribute, where a selector could test guesses. */
  const unmirror = () => {
    for (const field of document.querySelectorAll("input")) {
      if (TYPED_IN.includes(field.type) && secrets.has(field.defaultValue)) {
        const { value } = field;
        field.removeAttribute("value");
        field.value = value;
      }
    }
  };
  const mirroring = new MutationObserver(unmirror);

  /** @param {string[]} found */
  const add = (found) => {
    undoBarred = true;
    for (const value of found) if (value.length >= SHORTEST) secrets.add(value);
    if (secrets.size === 0) return;
    mirroring.observe(document, { subtree: true, attributeFilter: ["value"] });
    unmirror();
  };

  /** Runs before each of the agent's presses, since one on Show makes a password field a plain one. */
  const sweep = () => {
    if (resting) return;
    for (const field of document.querySelectorAll("input")) {
      const { type, autocomplete, name, id, value } = field;
      const secret = SECRET_FIELD.test(`${type} ${autocomplete} ${name} ${id}`) || CARD.test(value);
      if (value && secret && TYPED_IN.includes(type) && !written.has(field)) add([value]);
    }
  };

  addEventListener("usher:seal", (event) => {
    event.preventDefault();
    const found = Reflect.get(event, "detail");
    if (found) add(found);
  });
  addEventListener("usher:person", (event) => (resting = Reflect.get(event, "detail")));
  for (const type of ["pageshow", "pointerdown", "keydown"]) addEventListener(type, sweep, true);
  announce();

  /** @param {string | null} [text] */
  const quotes = (text) => [...secrets].some((secret) => text?.includes(secret));

  /** @param {Event} event */
  const sealedField = (event) => {
    const [field] = event.composedPath();
    const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
    return isField && (secrets.has(field.value) || (undoBarred && field.maxLength === 1))
      ? field
      : null;
  };

  /** Whether the selection is in text that shows a secret, even if it takes only a part of that. */
  const selectsSecret = () => {
    const selection = getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
    return range && !range.collapsed && quotes(range.commonAncestorContainer.textContent);
  };

  /**
   * @param {string} type
   * @param {(event: Event) => unknown} forbidden
   */
  const guard = (type, forbidden) =>
    addEventListener(
      type,
      (event) => {
        if (!resting && forbidden(event)) {
          event.preventDefault();
          event.stopImmediatePropagation();
        }
      },
      true,
    );

  for (const type of ["copy", "cut", "dragstart"]) {
    guard(type, (event) => sealedField(event) || selectsSecret());
  }
  guard("beforeinput", (event) => {
    const { inputType } = /** @type {InputEvent} */ (event);
    if (inputType.startsWith("history")) return undoBarred;
    const field = sealedField(event);
    // Enter, which in an input changes nothing and submits the form.
    if (field instanceof HTMLInputElement && /^insert(LineBreak|Paragraph)$/.test(inputType))
      return false;
    // By the selection's length, since a number field does not give its range.
    const partly =
      field && field.value.length > 1 && String(getSelection()).length < field.value.length;
    if (partly || (field && inputType === "insertFromDrop")) return true;
    written.add(event.composedPath()[0]);
    return false;
  });

  // The site's own Undo and Copy buttons.
  const { execCommand } = Document.prototype;
  /** @param {Parameters<Document["execCommand"]>} command */
  Document.prototype.execCommand = function (...command) {
    const barred = !resting && undoBarred && /^(un|re)do$/i.test(command[0]);
    return !barred && execCommand.apply(this, command);
  };
  const prototype = navigator.clipboard && Object.getPrototypeOf(navigator.clipboard);
  if (prototype) {
    const original = prototype.writeText;
    /**
     * @this {Clipboard}
     * @param {string} text
     */
    prototype.writeText = function (text) {
      return !resting && quotes(String(text)) ? Promise.resolve() : original.call(this, text);
    };
  }
};
