/**
 * Stands in for browser interface that a person cannot reach from afar: the list of a select, a
 * field's calendar or palette, and the passkey prompt. Java runs it at "load" of each new document, to "join" one that is already
 * open, and to "leave" when the takeover ends.
 *
 * @param {{name: string, step: "load" | "join" | "leave"}} options `name` is Java's binding
 */
({ name, step }) => {
  // Also undoes an earlier run, so that a document is never hooked twice.
  dispatchEvent(new Event(name));
  // For seal.page.js, whose rules are for the agent alone.
  dispatchEvent(new CustomEvent("usher:person", { detail: step !== "leave" }));
  if (step === "leave") return;

  const PICKED = ["date", "time", "datetime-local", "month", "week", "color"];
  const ICON_PX = 32;

  const hooked = new AbortController();
  const early = { capture: true, signal: hooked.signal };
  addEventListener(name, () => hooked.abort(), early);

  /** @param {"picker" | "passkey"} what */
  const tell = (what) => Reflect.get(window, name)?.(what);

  /**
   * Whether the browser would open a window of its own for this, which no picture shows.
   *
   * @param {EventTarget} target
   * @returns {target is HTMLSelectElement | HTMLInputElement}
   */
  const hasPicker = (target) =>
    target instanceof HTMLSelectElement
      ? !target.matches(":disabled, [multiple]") &&
        target.size <= 1 &&
        getComputedStyle(target).appearance !== "base-select"
      : target instanceof HTMLInputElement &&
        PICKED.includes(target.type) &&
        !target.matches(":disabled, [readonly]");

  /** @param {HTMLElement} field */
  const open = (field) => {
    field.focus();
    tell("picker");
  };

  addEventListener(
    "mousedown",
    (event) => {
      const [target] = event.composedPath();
      if (event.button === 0 && target instanceof HTMLSelectElement && hasPicker(target)) {
        event.preventDefault();
        open(target);
      }
    },
    early,
  );
  addEventListener(
    "click",
    (event) => {
      const [target] = event.composedPath();
      if (!(target instanceof HTMLInputElement) || !hasPicker(target)) return;
      // Wherever the click is, since a page can move the icon. The focus has moved already.
      event.preventDefault();
      const { direction, paddingInlineEnd } = getComputedStyle(target);
      const { left, right } = target.getBoundingClientRect();
      const fromEnd = direction === "rtl" ? event.clientX - left : right - event.clientX;
      if (target.type === "color" || fromEnd < ICON_PX + parseFloat(paddingInlineEnd)) open(target);
    },
    early,
  );
  addEventListener(
    "keydown",
    (event) => {
      const [target] = event.composedPath();
      // In an input, Enter submits the form.
      const plain = target instanceof HTMLSelectElement ? [" ", "Enter", "F4"] : [" ", "F4"];
      const opens = event.altKey ? ["ArrowDown", "ArrowUp"] : plain;
      if (opens.includes(event.key) && hasPicker(target)) {
        event.preventDefault();
        open(target);
      }
    },
    early,
  );
  for (const { prototype } of [HTMLInputElement, HTMLSelectElement]) {
    const original = prototype.showPicker;
    /** @this {HTMLElement} */
    const standIn = function () {
      return hasPicker(this) ? open(this) : original.call(this);
    };
    prototype.showPicker = standIn;
    hooked.signal.addEventListener("abort", () => {
      if (prototype.showPicker === standIn) prototype.showPicker = original;
    });
  }

  const credentials = navigator.credentials;
  if (!credentials) return;

  if (step === "join") {
    // A frame has one passkey request at a time, and aborting any request ends that one.
    const own = new AbortController();
    credentials
      .get({ publicKey: { challenge: new Uint8Array(16) }, signal: own.signal })
      .catch(() => {});
    own.abort();
  }

  // Not on the instance, where it would hide a wrapper that the page adds to the prototype later.
  const prototype = Object.getPrototypeOf(credentials);
  for (const method of ["get", "create"]) {
    const original = prototype[method];
    /**
     * @this {CredentialsContainer}
     * @param {CredentialRequestOptions} [request]
     */
    const refusing = function (request) {
      // A conditional request shows nothing, and waits beside the password form.
      if (hooked.signal.aborted || !request?.publicKey || request.mediation === "conditional") {
        return original.call(this, request);
      }
      tell("passkey");
      return Promise.reject(new DOMException("The request was cancelled.", "NotAllowedError"));
    };
    prototype[method] = refusing;
    hooked.signal.addEventListener("abort", () => {
      if (prototype[method] === refusing) prototype[method] = original;
    });
  }
};
