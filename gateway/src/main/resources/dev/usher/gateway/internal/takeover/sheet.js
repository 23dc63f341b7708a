import { byId, make, notify } from "./dom.js";
import { Mirror, runsOf } from "./mirror.js";

/** @import { Box, Form, Point, Send } from "./messages" */

// Neighbours that each take this many characters or fewer are one code or number, split up.
const LONGEST_BOX = 4;

/** Native inputs that mirror the page's form, where a phone's keyboard and autofill work. */
export class Sheet {
  /** @type {Form["grips"]} */
  #grips = [];
  /** @type {Mirror[]} */
  #mirrors = [];
  /** @type {Map<string, HTMLElement>} */
  #groups = new Map();
  #send;
  #onClosed;

  /**
   * @param {Send} send
   * @param {() => void} onClosed
   */
  constructor(send, onClosed) {
    this.#send = send;
    this.#onClosed = onClosed;
    const abandon = () => {
      this.#discard();
      this.#toggle(false);
    };
    byId("sheet-open").onclick = () => (byId("sheet").hidden ? this.#toggle(true) : abandon());
    byId("sheet-close").onclick = abandon;
    byId("sheet").onkeydown = ({ key }) => {
      if (key === "Escape") abandon();
    };
    byId("sheet").onsubmit = (event) => {
      event.preventDefault();
      this.#fill();
    };
    byId("fields").oninput = ({ target }) => this.#spread(target);
  }

  /**
   * The field that a press in the picture is for. From then on the picture has the last word on
   * it, also if it is a secret one, whose changes the sheet never hears of.
   * @param {Point} point
   */
  pressedAt(point) {
    const mirror = this.#mirrors.find(({ field }) => holds(field.box, point));
    mirror?.discard();
    return mirror?.field;
  }

  /**
   * Whether the page has something there that a moving finger would drag.
   * @param {Point} from
   * @param {boolean} sideways
   */
  drags(from, sideways) {
    return this.#grips.some(({ box, anyWay }) => holds(box, from) && (anyWay || sideways));
  }

  /**
   * Follows the page, and keeps what the person has typed for as long as its field lives.
   * @param {Pick<Form, "fields" | "grips">} form
   * @param {string} site
   */
  show({ fields, grips }, site) {
    this.#grips = grips;
    const old = new Map(this.#mirrors.map((mirror) => [mirror.field.id, mirror]));
    this.#mirrors = fields.map((field) => {
      const known = old.get(field.id);
      if (!known?.suits(field)) return new Mirror(field, site);
      known.follow(field);
      return known;
    });
    const groups = this.#groups;
    this.#groups = new Map();
    const parts = runsOf(this.#mirrors, ({ field }) => field.group.label).flatMap((run) => {
      const rows = run.map(({ row }) => row);
      const { id, group } = run[0].field;
      if (!group.label) return rows;
      const key = `${id} ${group.label}`;
      const set = groups.get(key) ?? make("fieldset", {}, make("legend", {}, group.label));
      this.#groups.set(key, set);
      arrange(set, [set.children[0], ...rows]);
      return [set];
    });
    arrange(byId("fields"), parts.length ? parts : [make("p", {}, "This page has no fields.")]);
  }

  /** Forgets everything, typed secrets included. */
  clear() {
    this.show({ fields: [], grips: [] }, "");
    byId("sheet").hidden = true;
    byId("sheet-open").ariaExpanded = "false";
  }

  #discard() {
    this.#mirrors.forEach((mirror) => mirror.discard());
  }

  /** @param {boolean} open */
  #toggle(open) {
    byId("sheet").hidden = !open;
    byId("sheet-open").ariaExpanded = String(open);
    (open && this.#mirrors[0] ? this.#mirrors[0].control : byId("sheet-open")).focus();
    if (!open) this.#onClosed();
  }

  /**
   * Keeps text within its field's length. A code that is typed, pasted or autofilled into one of
   * several boxes flows on into the next ones.
   * @param {EventTarget | null} control
   */
  #spread(control) {
    const run = runsOf(this.#mirrors, ({ field }) => field.limits.length)
      .map((each) => each.slice(each.findIndex((mirror) => mirror.control === control)))
      .find(([first]) => first.control === control);
    const length = run?.[0].field.limits.length ?? 0;
    if (!run || length === 0 || run[0].value.length <= length) return;
    const boxes = length <= LONGEST_BOX ? run : [run[0]];
    const text = boxes.length > 1 ? run[0].value.replace(/[\s-]/g, "") : run[0].value;
    boxes.slice(0, Math.ceil(text.length / length)).forEach((box, index) => {
      box.control.value = text.slice(index * length, (index + 1) * length);
      box.edited = true;
      box.control.focus();
    });
    if (text.length > boxes.length * length) {
      notify(`The page takes only ${boxes.length * length} characters there.`);
    }
  }

  /** The entries are kept until the gateway has them, so a lost connection loses none. */
  async #fill() {
    const edited = this.#mirrors.filter(
      // A radio button is cleared by choosing another.
      ({ edited, field, value }) => edited && !(field.type === "radio" && value === "false"),
    );
    const entries = edited.map(({ field, value }) => ({ id: field.id, value }));
    const sent = new Map(this.#mirrors.map((mirror) => [mirror, mirror.value]));
    this.#toggle(false);
    if (await this.#send({ type: "fill", entries })) {
      // On a slow link the person may have opened the sheet again and typed more.
      this.#mirrors
        .filter((mirror) => !mirror.edited || sent.get(mirror) === mirror.value)
        .forEach((mirror) => mirror.discard());
    } else if (this.#mirrors.length > 0) {
      this.#toggle(true);
      notify("The connection was lost, so the page may not have these. Press Fill again.");
    }
  }
}

/**
 * @param {Box} box
 * @param {Point} point
 */
function holds(box, { x, y }) {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

/**
 * Touches only the children that changed, since moving one would take the focus from it.
 * @param {Element} parent
 * @param {Element[]} children
 */
function arrange(parent, children) {
  for (const child of [...parent.children]) {
    if (!children.includes(child)) child.remove();
  }
  children.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}
