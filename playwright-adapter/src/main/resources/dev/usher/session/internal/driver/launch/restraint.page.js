/**
 * Keeps a clumsy document's console lines, errors and storage writes in its own process. Chromium
 * handles each of them on the one thread that all tabs share, before Usher can drop any.
 *
 * `browser-pipe.cjs` has the last word, since a page can get round this. It also takes the call of
 * `usherRestraint` out of a line's stack.
 *
 * @param {Record<"LINE_BYTES" | "BURST_LINES" | "LINES_PER_SECOND" | "BYTES_PER_LINE"
 *   | "SMALL_BYTES" | "STORAGE_BYTES_PER_SCRIPT", number>} limits
 * @param {string} writingMuch the console line that warns `storage-reports.cjs`
 */
(limits, writingMuch) => {
  // A page or a test's clock may replace any of these later.
  const { now } = Date;
  const { apply } = Reflect;
  const { debug } = console;
  const { reportError, setTimeout } = globalThis;

  // More than the pipe's, which has therefore said that lines are missing before any is dropped here.
  const burst = 1.5 * limits.BURST_LINES;
  const perSecond = 1.5 * limits.LINES_PER_SECOND;
  let lines = burst;
  let at = now();
  /** After this many in a row, each line takes a millisecond. */
  const UNSPREAD_LINES = 200;
  let due = 0;

  const mayReport = (/** @type {number} */ size) => {
    const time = now();
    if (time > at) lines += ((time - at) / 1000) * perSecond;
    if (lines > burst) lines = burst;
    at = time;
    const cost = size > limits.LINE_BYTES ? 1 : 1 + size / limits.BYTES_PER_LINE;
    if (lines < cost) return false;
    lines -= cost;
    // A long burst is spread out, so that other tabs' messages get between its lines.
    due = (due < time - UNSPREAD_LINES ? time - UNSPREAD_LINES : due > time ? time : due) + 1;
    for (let spins = 0; spins < 1e5 && now() < due; spins++);
    return true;
  };
  const sizeOf = (/** @type {unknown} */ value) => (typeof value === "string" ? value.length : 0);
  const noteOf = (/** @type {number} */ size) =>
    `[Usher left out a message of ${(size / 2 ** 20).toFixed()} MB]`;

  /**
   * A handler that inherited a page's additions to `Object.prototype` would take them for traps.
   *
   * @template {Function} F
   * @param {F} original
   * @param {(original: F, self: unknown, values: unknown[]) => void} call
   * @returns {F}
   */
  const around = (original, call) =>
    new Proxy(original, Object.assign(Object.create(null), { apply: call }));

  for (const name of /** @type {const} */ (["debug", "log", "info", "warn", "error"])) {
    console[name] = around(console[name], function usherRestraint(print, self, values) {
      let size = 0;
      for (let i = 0; i < values.length; i++) size += sizeOf(values[i]);
      if (mayReport(size)) apply(print, self, size > limits.LINE_BYTES ? [noteOf(size)] : values);
    });
  }

  let noting = false;
  /** The page's own listeners still get the error. @param {Event} event @param {number} size */
  const screenError = (event, size) => {
    if (!event.isTrusted || !event.cancelable) return;
    if (noting) {
      event.stopImmediatePropagation();
    } else if (!mayReport(size)) {
      event.preventDefault();
    } else if (size > limits.LINE_BYTES) {
      event.preventDefault();
      noting = true;
      reportError(noteOf(size));
      noting = false;
    }
  };
  addEventListener("error", (event) => screenError(event, sizeOf(event.message)), true);
  addEventListener(
    "unhandledrejection",
    (event) => {
      const { reason } = event;
      screenError(event, sizeOf(reason instanceof Error ? reason.message : reason));
    },
    true,
  );

  let written = 0;
  Storage.prototype.setItem = around(Storage.prototype.setItem, (write, self, values) => {
    apply(write, self, values);
    const size = sizeOf(values[1]);
    if (size <= limits.SMALL_BYTES) return;
    if (written === 0) setTimeout(() => (written = 0));
    written += size;
    if (written > limits.STORAGE_BYTES_PER_SCRIPT) debug(writingMuch);
  });
};
