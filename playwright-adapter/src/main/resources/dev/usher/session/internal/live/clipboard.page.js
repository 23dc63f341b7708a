/**
 * Keeps what is copied in a person's hands off the browser's clipboard, which all sessions share,
 * and gives it to Java for the person's own. Java runs it with the steps of `hooks.page.js`, and to
 * "copy" or "cut" for a key.
 *
 * @param {{name: string, step: "load" | "join" | "copy" | "cut"}} options `name` is Java's binding
 */
({ name, step }) => {
  /** @param {string} text */
  const deliver = (text) => text && Reflect.get(window, name)?.("copied", text);

  /** @param {string} kind */
  const copy = (kind) => {
    let focused = document.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    if (focused instanceof HTMLInputElement && focused.type === "password") return;
    const clipboardData = new DataTransfer();
    const init = { clipboardData, bubbles: true, cancelable: true, composed: true };
    if (!(focused ?? document).dispatchEvent(new ClipboardEvent(kind, init))) {
      deliver(clipboardData.getData("text/plain"));
      return;
    }
    const selected = String(getSelection());
    deliver(selected);
    if (kind === "cut" && selected) document.execCommand("delete");
  };
  if (step === "copy" || step === "cut") return copy(step);

  const hooked = new AbortController();
  const early = { capture: true, signal: hooked.signal };
  addEventListener(name, () => hooked.abort(), early);

  // A Copy button that uses execCommand. The page's handlers get an event that writes nothing.
  for (const kind of /** @type {const} */ (["copy", "cut"])) {
    addEventListener(
      kind,
      (event) => {
        if (!event.isTrusted) return;
        event.preventDefault();
        event.stopImmediatePropagation();
        event.clipboardData?.clearData();
        copy(kind);
      },
      early,
    );
  }

  if (!navigator.clipboard) return;
  const prototype = Object.getPrototypeOf(navigator.clipboard);
  const standIns = {
    writeText: async (/** @type {unknown} */ text) => void deliver(String(text)),
    async write(/** @type {ClipboardItem[]} */ items) {
      const item = items.find(({ types }) => types.includes("text/plain"));
      if (item) deliver(await (await item.getType("text/plain")).text());
    },
  };
  for (const [method, instead] of Object.entries(standIns)) {
    const original = prototype[method];
    /**
     * @this {Clipboard}
     * @param {string & ClipboardItem[]} data
     */
    const standIn = function (data) {
      return hooked.signal.aborted ? original.call(this, data) : instead(data);
    };
    prototype[method] = standIn;
    hooked.signal.addEventListener("abort", () => {
      if (prototype[method] === standIn) prototype[method] = original;
    });
  }
};
