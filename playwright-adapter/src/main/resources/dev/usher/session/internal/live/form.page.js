/**
 * Reads and sets the fields of one document. Java keeps a handle on the object it returns, so the
 * page gains no global.
 */
() => {
  /** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */
  /** @typedef {HTMLElement & Partial<Pick<Control, "type" | "name" | "labels">>} Field Or an editor. */

  const NOT_TYPED_IN = ["hidden", "submit", "button", "reset", "image", "file"];
  const MAX_TEXT = 200;
  const MAX_OPTIONS = 1000;
  const MAX_GRIPS = 50;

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
   * @returns {element is Control}
   */
  const isControl = (element) =>
    element instanceof HTMLTextAreaElement ||
    element instanceof HTMLSelectElement ||
    (element instanceof HTMLInputElement && !NOT_TYPED_IN.includes(element.type));

  /**
   * @param {Element} element
   * @returns {element is Field}
   */
  const isField = (element) =>
    isControl(element) ||
    (element instanceof HTMLElement &&
      element.isContentEditable &&
      !element.parentElement?.isContentEditable);

  const focused = () => {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element;
  };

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

  /** @param {Element & Pick<Field, "labels">} field */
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
    `${field.name ?? ""} ${field.id} ${labelOf(field)}`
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
    return guess || (["email", "tel", "url"].find((type) => type === field.type) ?? "");
  };

  /**
   * What Java judges a field's secrecy by.
   *
   * @param {Field} field
   */
  const attributesOf = (field) => {
    const dotted = getComputedStyle(field).getPropertyValue("-webkit-text-security");
    if (field.type === "password" || (field.type === "text" && /disc|circle|square/.test(dotted)))
      passwords.add(field);
    const type = field.type === "select-one" ? "select" : (field.type ?? "textarea");
    return {
      type: passwords.has(field) ? "password" : type,
      name: field.name ?? "",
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
    if (field instanceof HTMLSelectElement) {
      return [...field.selectedOptions].map(({ index }) => index).join();
    }
    if (!isControl(field)) return field.innerText;
    return isCheckable(field) ? String(field.checked) : field.value;
  };

  /** @type {(Node | null)[]} The forms and roots within which radio buttons share a name. */
  const scopes = [];

  /** @param {Field} field */
  const groupOf = (field) => {
    const set = field.closest("fieldset, [role=radiogroup], [role=group]");
    const named = set?.matches("[aria-label], [aria-labelledby]") ? labelOf(set) : "";
    const label = named || tidy(wordsOf(set?.querySelector(":scope > legend") ?? null));
    if (!isCheckable(field) || field.type !== "radio" || !field.name) return { id: "", label };
    const scope = field.form ?? field.getRootNode();
    if (!scopes.includes(scope)) scopes.push(scope);
    // With no heading, its name is all that tells one Yes from another.
    return { id: `${scopes.indexOf(scope)}/${field.name}`, label: label || tidy(field.name) };
  };

  /** @param {Field} field */
  const optionsOf = (field) => {
    const list = field instanceof HTMLInputElement ? field.list : field;
    const listed = list instanceof HTMLSelectElement || list instanceof HTMLDataListElement;
    return (listed ? [...list.options] : []).slice(0, MAX_OPTIONS).map((option) => ({
      label: tidy(list === field ? option.label : option.value),
      group: tidy(option.closest("optgroup")?.label ?? ""),
      selected: option.selected,
      disabled: isBarred(option),
    }));
  };

  /**
   * Whether a phone would give the page a finger that moves from here, and not scroll.
   *
   * @param {Element} element
   */
  const gripOf = (element) => {
    const { touchAction, cursor } = getComputedStyle(element);
    const anyWay = touchAction === "none" || /^(grab|move|crosshair)$/.test(cursor);
    const slides = cursor === "ew-resize" || element.matches("[type=range], [role=slider]");
    if (!anyWay && !slides) return [];
    const { x, y, width, height } = element.getBoundingClientRect();
    const inView = width > 0 && y < innerHeight && y + height > 0;
    return inView ? [{ x, y, width, height, anyWay: anyWay || height > width }] : [];
  };

  /**
   * Whether a part of the page is off to the side: the page itself, or a fixed box that holds fields
   * and is partly in view.
   *
   * @param {Element[]} all
   */
  const isWide = (all) =>
    Math.max(document.documentElement?.scrollWidth, document.body?.scrollWidth) > innerWidth + 8 ||
    all.some((element) => {
      if (getComputedStyle(element).position !== "fixed") return false;
      const { left, right, width } = element.getBoundingClientRect();
      return (
        width > innerWidth + 8 && left < innerWidth && right > 0 && element.children.length > 0
      );
    });

  /** @param {Field} field */
  const describe = (field) => {
    if (!known.includes(field)) known.push(field);
    const { x, y, width, height } = field.getBoundingClientRect();
    return {
      id: known.indexOf(field),
      attributes: attributesOf(field),
      inputMode: field.inputMode,
      value: valueOf(field),
      options: optionsOf(field),
      group: groupOf(field),
      length: Math.max(Reflect.get(field, "maxLength") ?? 0, 0),
      min: field.getAttribute("min"),
      max: field.getAttribute("max"),
      step: field.getAttribute("step"),
      x,
      y,
      width,
      height,
    };
  };

  /**
   * @param {HTMLSelectElement} select
   * @param {string} indexes
   */
  const choose = (select, indexes) => {
    const chosen = (indexes ? indexes.split(",") : []).map((index) => select.options[+index]);
    if (chosen.some((option) => !option || (isBarred(option) && !option.selected))) {
      throw new Error("No such option");
    }
    if (valueOf(select) === indexes) return;
    select.selectedIndex = -1;
    chosen.forEach((option) => (option.selected = true));
    select.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    select.dispatchEvent(new Event("change", { bubbles: true }));
  };

  return {
    read() {
      const all = everything();
      const grips = all.flatMap(gripOf).slice(0, MAX_GRIPS);
      return { fields: all.filter(isOffered).map(describe), grips, wide: isWide(all) };
    },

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

    focusedField() {
      const element = focused();
      return element && isField(element) ? describe(element) : null;
    },

    /** @param {Element} frame */
    hasFocus: (frame) => focused() === frame,

    /**
     * Lets the page handle a paste, and says whether it did.
     *
     * @param {string} text
     */
    offerPaste(text) {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const init = { clipboardData, bubbles: true, cancelable: true, composed: true };
      return !(focused() ?? document).dispatchEvent(new ClipboardEvent("paste", init));
    },

    /**
     * Readies a field for keys that replace its text, and says whether they would reach it.
     *
     * @param {string} id
     */
    select(id) {
      const field = known[Number(id)];
      field.focus();
      if (field instanceof HTMLInputElement) field.select();
      return focused() === field;
    },

    /**
     * Whether a field has what was typed, in any format, or has passed the focus on.
     *
     * @param {string} id
     * @param {string} text
     */
    took(id, text) {
      const field = known[Number(id)];
      const bare = (/** @type {string} */ any) => any.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
      return focused() !== field || bare(valueOf(field)).includes(bare(text));
    },

    /**
     * Sets a select by its options' indexes, or a checkbox or radio button by "true" or "false".
     *
     * @param {string} id
     * @param {string} value
     */
    pick(id, value) {
      const field = known[Number(id)];
      field.focus();
      if (field instanceof HTMLSelectElement) choose(field, value);
      else if (valueOf(field) !== value) field.click();
    },

    /** Every field, also those that the page has hidden or removed since it was shown. */
    allFields: () => [...new Set([...known, ...everything().filter(isField)])].map(describe),
  };
};
