import { byId, make } from "./dom.js";

/** @import { Field, Send } from "./messages" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {{row: HTMLElement, control: Control, shape: string, edited: boolean}} Mirror */

const TOGGLES = new Set(["checkbox", "radio"]);
const TYPED = new Set(["text", "password", "email", "tel", "url", "search", "number", "textarea"]);

/** Native inputs that mirror the page's form, where a phone's keyboard and autofill work. */
export class Sheet {
  /** @type {Field[]} */
  #fields = [];
  /** @type {Map<string, Mirror>} */
  #mirrors = new Map();
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId("sheet-open").onclick = () => this.#toggle(Boolean(byId("sheet").hidden));
    byId("sheet-close").onclick = () => this.#toggle(false);
    byId("sheet").onkeydown = ({ key }) => {
      if (key === "Escape") this.#toggle(false);
    };
    byId("sheet").onsubmit = (event) => {
      event.preventDefault();
      this.#fill();
    };
  }

  /**
   * Whether there is a field to type in at a point of the page.
   * @param {{x: number, y: number}} point
   */
  takesTextAt({ x, y }) {
    return this.#fields.some(
      ({ type, box }) =>
        TYPED.has(type) &&
        x >= box.x &&
        x <= box.x + box.width &&
        y >= box.y &&
        y <= box.y + box.height,
    );
  }

  /**
   * Follows the page, and keeps what the person has typed for as long as its field lives.
   * @param {Field[]} fields
   * @param {string} site
   */
  show(fields, site) {
    this.#fields = fields;
    const old = this.#mirrors;
    this.#mirrors = new Map();
    for (const field of fields) {
      const shape = JSON.stringify([
        field.label,
        field.type,
        field.options.map(({ label }) => label),
      ]);
      const known = old.get(field.id);
      const mirror = known?.shape === shape ? known : mirrorOf(field, site, shape);
      if (!mirror.edited) setValue(mirror.control, field);
      this.#mirrors.set(field.id, mirror);
    }
    const rows = [...this.#mirrors.values()].map(({ row }) => row);
    const list = byId("fields");
    // Only rows that changed are touched: moving one would take the focus from it.
    for (const child of [...list.children]) {
      if (!rows.some((row) => row === child)) child.remove();
    }
    rows.forEach((row, index) => {
      if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    });
    if (rows.length === 0) list.append(make("p", {}, "This page has no fields."));
  }

  /** Forgets everything, typed secrets included. */
  clear() {
    this.show([], "");
    byId("sheet").hidden = true;
    byId("sheet-open").ariaExpanded = "false";
  }

  /** @param {boolean} open */
  #toggle(open) {
    byId("sheet").hidden = !open;
    byId("sheet-open").ariaExpanded = String(open);
    const [first] = this.#mirrors.values();
    (open && first ? first.control : byId("sheet-open")).focus();
  }

  #fill() {
    const entries = [];
    for (const field of this.#fields) {
      const mirror = this.#mirrors.get(field.id);
      if (mirror?.edited) {
        entries.push({ id: field.id, value: valueOf(mirror.control) });
        mirror.edited = false;
        if (field.secret) mirror.control.value = "";
      }
    }
    this.#send({ type: "fill", entries });
    this.#toggle(false);
  }
}

/**
 * @param {Field} field
 * @param {string} site
 * @param {string} shape
 */
function mirrorOf(field, site, shape) {
  const control = controlFor(field);
  if (field.autocomplete) control.setAttribute("autocomplete", field.autocomplete);
  control.inputMode = field.inputMode;
  control.autocapitalize = "off";
  control.spellcheck = false;
  const row = make("div", {}, make("label", {}, field.label || "Unnamed field", control));
  if (field.origin !== site) {
    row.append(
      make("p", { className: "caution" }, `Goes to ${field.origin || "an unnamed frame"}`),
    );
  }
  const mirror = { row, control, shape, edited: false };
  control.oninput = control.onchange = () => (mirror.edited = true);
  return mirror;
}

/**
 * @param {Field} field
 * @returns {Control}
 */
function controlFor({ type, options }) {
  if (type === "select") {
    return make(
      "select",
      {},
      ...options.map(({ label, disabled }) => make("option", { disabled }, label)),
    );
  }
  if (type === "textarea") return make("textarea", { rows: 3 });
  // A radio button is a checkbox here, since the mirror does not know its group.
  return make("input", { type: TOGGLES.has(type) ? "checkbox" : type });
}

/**
 * @param {Control} control
 * @param {Field} field
 */
function setValue(control, field) {
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = field.options.findIndex(({ selected }) => selected);
  } else if (control instanceof HTMLInputElement && control.type === "checkbox") {
    control.checked = field.value === "true";
  } else {
    control.value = field.secret ? "" : field.value;
  }
}

/** @param {Control} control */
function valueOf(control) {
  if (control instanceof HTMLSelectElement) return String(control.selectedIndex);
  return control instanceof HTMLInputElement && control.type === "checkbox"
    ? String(control.checked)
    : control.value;
}
