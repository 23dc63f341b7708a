/**
 * Stands in for browser interface that a person cannot reach from afar: the list of a select, and
 * the passkey prompt. Java runs it at "load" of each new document, to "join" one that is already
 * open, and to "leave" when the takeover ends.
 *
 * @param {{name: string, step: "load" | "join" | "leave"}} options `name` is Java's binding
 */
({ name, step }) => {
  // Also undoes an earlier run, so that a document is never hooked twice.
  dispatchEvent(new Event(name));
  if (step === "leave") return;

  const hooked = new AbortController();
  const early = { capture: true, signal: hooked.signal };
  addEventListener(name, () => hooked.abort(), early);

  /** @param {"select" | "passkey"} what */
  const tell = (what) => Reflect.get(window, name)?.(what);

  /** @param {Event} event */
  const openList = (event) => {
    const [target] = event.composedPath();
    if (!(target instanceof HTMLSelectElement) || target.disabled) return;
    // These kinds are drawn in the page, so the picture shows them.
    if (target.multiple || target.size > 1) return;
    if (getComputedStyle(target).appearance === "base-select") return;
    event.preventDefault();
    target.focus();
    tell("select");
  };
  addEventListener("mousedown", (event) => event.button === 0 && openList(event), early);
  addEventListener(
    "keydown",
    (event) => {
      const opens = event.altKey ? ["ArrowDown", "ArrowUp"] : [" ", "Enter", "F4"];
      if (opens.includes(event.key)) openList(event);
    },
    early,
  );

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
