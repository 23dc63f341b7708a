/**
 * Keeps a clumsy document's floods in its own process. Chromium handles every console line, error
 * and storage report on the one thread that all tabs share, before Usher can drop any.
 *
 * `browser-pipe.cjs` has the last word, since a page can get round this. It also takes the calls of
 * `usherRestraint` out of a line's stack, and drops the line `FLUSH`.
 *
 * @param {Record<"LINE_BYTES" | "BURST_LINES" | "LINES_PER_SECOND" | "BYTES_PER_LINE" | "SMALL_BYTES"
 *   | "BURST_WRITTEN_BYTES" | "WRITTEN_BYTES_PER_SECOND", number>} limits
 * @param {string} FLUSH
 */
(limits, FLUSH) => {
  // A page or a test's clock may replace any of these later.
  const { now } = Date;
  const { apply } = Reflect;
  const { debug } = console;
  const { reportError } = globalThis;

  /**
   * An allowance that refills, and what may be spent of it now.
   *
   * @param {number} burst @param {number} perSecond
   */
  const allowance = (burst, perSecond) => {
    let left = burst;
    let at = now();
    return (/** @type {number} */ cost) => {
      const time = now();
      if (time > at) left += ((time - at) / 1000) * perSecond;
      if (left > burst) left = burst;
      at = time;
      if (left < cost) return false;
      left -= cost;
      return true;
    };
  };

  // Twice the pipe's, which has therefore said that lines are missing before any is dropped here.
  const lines = allowance(2 * limits.BURST_LINES, 2 * limits.LINES_PER_SECOND);
  const storage = allowance(limits.BURST_WRITTEN_BYTES, limits.WRITTEN_BYTES_PER_SECOND);

  const sizeOf = (/** @type {unknown} */ value) => (typeof value === "string" ? value.length : 0);
  const mayReport = (/** @type {number} */ size) =>
    lines(size > limits.LINE_BYTES ? 1 : 1 + size / limits.BYTES_PER_LINE);
  const noteOf = (/** @type {number} */ size) =>
    `[Usher left out a message of ${(size / 2 ** 20).toFixed()} MB]`;

  for (const name of /** @type {const} */ (["debug", "log", "info", "warn", "error"])) {
    console[name] = new Proxy(console[name], {
      apply: function usherRestraint(print, self, values) {
        let size = 0;
        for (let i = 0; i < values.length; i++) size += sizeOf(values[i]);
        if (mayReport(size)) apply(print, self, size > limits.LINE_BYTES ? [noteOf(size)] : values);
      },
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

  // A write cannot be dropped, so the writer waits. The browser holds a task's reports back until
  // it ends or logs a line, and would then send them all at once.
  Storage.prototype.setItem = new Proxy(Storage.prototype.setItem, {
    apply(write, self, values) {
      apply(write, self, values);
      const size = sizeOf(values[1]);
      if (size <= limits.SMALL_BYTES) return;
      debug(FLUSH);
      while (size < limits.BURST_WRITTEN_BYTES && !storage(size));
    },
  });
};
