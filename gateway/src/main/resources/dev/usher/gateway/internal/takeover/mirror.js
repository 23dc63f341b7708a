import { make } from "./dom.js";

/** @import { Field, Option } from "./messages" */

/** A native input that stands for one field of the page. */
export class Mirror {
  /** Whether it holds something of the person's that the page does not have yet. */
  edited = false;
  /** @type {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} */
  control;
  row;
  field;

  /**
   * @param {Field} field
   * @param {string} site
   */
  constructor(field, site) {
    this.field = field;
    const control = (this.control = controlFor(field));
    if (field.autocomplete) control.setAttribute("autocomplete", field.autocomplete);
    control.inputMode = field.inputMode;
    control.autocapitalize = "off";
    control.spellcheck = false;
    control.oninput = control.onchange = () => (this.edited = true);
    this.row = make("div", {}, make("label", {}, field.label || "Unnamed field", control));
    if (control instanceof HTMLInputElement && field.options.length > 0) {
      const list = make("datalist", { id: `list-${field.id}` }, ...optionsOf(field.options));
      control.setAttribute("list", list.id);
      this.row.append(list);
    }
    if (field.origin !== site) {
      const where = field.origin || "an unnamed frame";
      this.row.append(make("p", { className: "caution" }, `Goes to ${where}`));
    }
    this.discard();
  }

  /**
   * Whether the field can still be shown by this input.
   * @param {Field} field
   */
  suits(field) {
    const shape = (/** @type {Field} */ { label, type, group, limits, options }) =>
      JSON.stringify([label, type, group, limits, options.map((each) => [each.label, each.group])]);
    return shape(field) === shape(this.field);
  }

  /**
   * What happens in the page is newer than an edit that is waiting here, so it wins.
   * @param {Field} field
   */
  follow(field) {
    const changed = field.value !== this.field.value;
    this.field = field;
    if (changed) this.discard();
  }

  /** Shows what the page has. */
  discard() {
    const { control, field } = this;
    this.edited = false;
    if (control instanceof HTMLSelectElement) {
      control.selectedIndex = -1;
      field.options.forEach(({ selected }, index) => {
        if (selected) control.options[index].selected = true;
      });
    } else if (isToggle(control)) {
      control.checked = field.value === "true";
    } else {
      control.value = field.value;
    }
  }

  /** As the gateway takes it. */
  get value() {
    const { control } = this;
    if (control instanceof HTMLSelectElement) {
      return [...control.selectedOptions].map(({ index }) => index).join();
    }
    return isToggle(control) ? String(control.checked) : control.value;
  }
}

/**
 * Gives an input the bounds that the page's own has.
 * @param {HTMLInputElement} input
 * @param {Field["limits"]} limits
 */
export function limit(input, { min, max, step }) {
  return Object.assign(input, { min, max, step });
}

/**
 * Splits a list into runs of neighbours that have the same key.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} keyOf
 */
export function runsOf(items, keyOf) {
  /** @type {T[][]} */
  const runs = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && keyOf(run[0]) === keyOf(item)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/**
 * @param {HTMLElement} control
 * @returns {control is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
function isToggle(control) {
  return control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type);
}

/** @param {Field} field */
function controlFor({ type, options, group, limits }) {
  if (type.startsWith("select")) {
    return make("select", { multiple: type === "select-multiple" }, ...optionsOf(options));
  }
  if (type === "textarea") return make("textarea", { rows: 3 });
  return limit(make("input", { type, name: type === "radio" ? group.id : "" }), limits);
}

/** @param {Option[]} options */
function optionsOf(options) {
  return runsOf(options, ({ group }) => group).flatMap((run) => {
    /** @type {HTMLElement[]} */
    const listed = run.map(({ label, disabled }) => make("option", { disabled }, label));
    return run[0].group ? [make("optgroup", { label: run[0].group }, ...listed)] : listed;
  });
}
