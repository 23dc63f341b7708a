/**
 * Reads and sets the fields of one document. Java keeps a handle on the object it returns, so the
 * page gains no global.
 */
() => {
  /** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

  const NOT_TYPED_IN = ["hidden", "submit", "button", "reset", "image", "file"];
  const MAX_TEXT = 200;
  const MAX_OPTIONS = 1000;

  /**
   * Autofill tokens for fields that give none, by the words in their name and label.
   *
   * @type {[RegExp, string][]}
   */
  const HINTS = [
    [
      /\b(t?otp|[2m]fa|passcode|one time|two factor|(verification|authenticat\w+|sms) code)\b/,
      "one-time-code",
    ],
    [/\b(cv[cv]2?|csc|security code)\b/, "cc-csc"],
    [/\b((card|cc) ?(number|num|no)|credit card)\b/, "cc-number"],
    [/\b(user ?name|login)\b/, "username"],
    [/\be ?mail\b/, "email"],
  ];
  const SECRET_TOKEN = /password|one-time-code|cc-(number|csc|exp)/;

  /** @type {Field[]} */
  const known = [];
  /** A password stays one when the page's "show" button turns it into text. */
  const passwords = new WeakSet();

  /**
   * Every element as it is laid out, through open shadow roots and their slots.
   *
   * @param {Element} element
   * @returns {Generator<Element>}
   */
  function* walk(element) {
    yield element;
    const slotted = element instanceof HTMLSlotElement ? element.assignedElements() : [];
    const children = slotted.length ? slotted : (element.shadowRoot ?? element).children;
    for (const child of children) yield* walk(child);
  }

  const everything = () => (document.documentElement ? [...walk(document.documentElement)] : []);

  /**
   * @param {Element} element
   * @returns {element is Field}
   */
  const isField = (element) =>
    element instanceof HTMLTextAreaElement ||
    element instanceof HTMLSelectElement ||
    (element instanceof HTMLInputElement && !NOT_TYPED_IN.includes(element.type));

  /** @param {Element} element */
  const isVisible = (element) => {
    const box = element.getBoundingClientRect();
    // A trap for robots is put far off the page, where a password manager would still fill it.
    const offPage = box.right + scrollX < -1000 || box.bottom + scrollY < -1000;
    return (
      box.width > 0 &&
      box.height > 0 &&
      !offPage &&
      getComputedStyle(element).visibility === "visible"
    );
  };

  /**
   * @param {Field} field
   * @returns {field is HTMLInputElement}
   */
  const isCheckable = (field) => field.type === "checkbox" || field.type === "radio";

  /**
   * @param {Element} element
   * @returns {element is Field}
   */
  const isOffered = (element) =>
    isField(element) &&
    !element.matches(":disabled, [readonly]") &&
    // A styled checkbox is often hidden behind its label.
    (isVisible(element) || (isCheckable(element) && [...(element.labels ?? [])].some(isVisible)));

  /** @param {string} text */
  const tidy = (text) => text.replace(/\s+/g, " ").trim().slice(0, MAX_TEXT);

  /**
   * The words of a label, without those of a field inside it.
   *
   * @param {Node | null} node
   * @returns {string}
   */
  const wordsOf = (node) => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || node.matches("select, textarea, script, style")) return "";
    return [...node.childNodes].map(wordsOf).join("");
  };

  /** @param {Field} field */
  const labelOf = (field) => {
    const top = field.getRootNode();
    const root = top instanceof ShadowRoot ? top : document;
    const ids = (field.getAttribute("aria-labelledby") ?? "").split(/\s+/);
    const candidates = [
      ids.map((id) => wordsOf(root.getElementById(id))).join(" "),
      field.getAttribute("aria-label"),
      [...(field.labels ?? [])].map(wordsOf).join(" "),
      ...["placeholder", "title", "name", "id"].map((name) => field.getAttribute(name)),
    ];
    return candidates.map((text) => tidy(text ?? "")).find(Boolean) ?? "";
  };

  /** @param {Field} field */
  const namesOf = (field) =>
    `${field.name} ${field.id} ${labelOf(field)}`
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/[\W_]+/g, " ")
      .toLowerCase();

  /** @param {Field} field */
  const autocompleteOf = (field) => {
    const given = tidy(field.getAttribute("autocomplete") ?? "")
      .toLowerCase()
      .replace(/ ?webauthn$/, "");
    if (given && given !== "on" && given !== "off") return given;
    if (isCheckable(field) || field instanceof HTMLSelectElement) return "";
    const guess = HINTS.find(([words]) => words.test(namesOf(field)))?.[1] ?? "";
    if (field.type === "password") return SECRET_TOKEN.test(guess) ? guess : "current-password";
    return guess || (["email", "tel", "url"].includes(field.type) ? field.type : "");
  };

  /**
   * What Java judges a field's secrecy by.
   *
   * @param {Field} field
   */
  const attributesOf = (field) => {
    if (field.type === "password") passwords.add(field);
    const type = field instanceof HTMLInputElement ? field.type : field.localName;
    return {
      type: passwords.has(field) ? "password" : type,
      name: field.name,
      id: field.id,
      label: labelOf(field),
      autocomplete: autocompleteOf(field),
      placeholder: field.getAttribute("placeholder"),
      maxlength: field.getAttribute("maxlength"),
    };
  };

  /** @param {HTMLOptionElement} option */
  const isBarred = (option) => option.matches(":disabled") || Boolean(option.hidden);

  /** @param {Field} field */
  const valueOf = (field) => {
    if (field instanceof HTMLSelectElement) return String(field.selectedIndex);
    return isCheckable(field) ? String(field.checked) : field.value;
  };

  /** @param {Field} field */
  const describe = (field) => {
    if (!known.includes(field)) known.push(field);
    const { x, y, width, height } = field.getBoundingClientRect();
    const options = field instanceof HTMLSelectElement ? [...field.options] : [];
    return {
      id: known.indexOf(field),
      attributes: attributesOf(field),
      inputMode: field.inputMode,
      value: valueOf(field),
      options: options.slice(0, MAX_OPTIONS).map((option) => ({
        label: tidy(option.label),
        selected: option.selected,
        disabled: isBarred(option),
      })),
      x,
      y,
      width,
      height,
    };
  };

  /**
   * @param {HTMLSelectElement} select
   * @param {HTMLOptionElement | undefined} option
   */
  const choose = (select, option) => {
    if (!option || isBarred(option)) throw new Error("No such option");
    if (option.selected) return;
    select.selectedIndex = option.index;
    select.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    select.dispatchEvent(new Event("change", { bubbles: true }));
  };

  return {
    fields: () => everything().filter(isOffered).map(describe),

    /** @param {string} id */
    element: (id) => known[Number(id)],

    /**
     * Where a frame's content begins, and how many fields come before it. Null if it is hidden.
     *
     * @param {Element} frame
     */
    place(frame) {
      if (!isVisible(frame)) return null;
      const all = everything();
      const { x, y } = frame.getBoundingClientRect();
      const style = getComputedStyle(frame);
      return {
        x: x + frame.clientLeft + parseFloat(style.paddingLeft),
        y: y + frame.clientTop + parseFloat(style.paddingTop),
        after: all.slice(0, all.indexOf(frame)).filter(isOffered).length,
      };
    },

    focusedSelect() {
      let focused = document.activeElement;
      while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
      return focused instanceof HTMLSelectElement ? describe(focused) : null;
    },

    /**
     * Sets a select by an option's index, or a checkbox or radio button by "true" or "false".
     *
     * @param {string} id
     * @param {string} value
     */
    pick(id, value) {
      const field = known[Number(id)];
      field.focus();
      if (field instanceof HTMLSelectElement) choose(field, field.options[parseInt(value)]);
      else if (valueOf(field) !== value) field.click();
    },

    /** Every field, also those that the page has hidden or removed since it was shown. */
    allFields: () => [...new Set([...known, ...everything().filter(isField)])].map(describe),
  };
};
