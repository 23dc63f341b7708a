// What one page may send through the browser and the driver. docs/browser.md lists these.
"use strict";

const MB = 1 << 20;
/** The JVM would refuse anything larger. */
const MESSAGE_BYTES = Number(process.env.USHER_MESSAGE_BYTES);

module.exports = {
  MB,
  MESSAGE_BYTES,
  /** How the error of a result that is too large begins. The JVM looks for it. */
  REFUSAL: "limit_reached: the result is too large",
  LINE_BYTES: Math.min(4 * MB, MESSAGE_BYTES),
  /** A tab's console lines and errors: so many at once, and then so many a second. */
  BURST_LINES: 2000,
  LINES_PER_SECOND: 200,
  /** Each this many bytes of a line count as one more line. */
  BYTES_PER_LINE: 8192,
  /** The driver keeps each request's body until its tab closes. */
  BODY_BYTES_PER_TAB: 512 * MB,
  /** Smaller requests and storage writes are not counted. */
  SMALL_BYTES: 64 * 1024,
  /** The reports of a tab's large storage writes: so many bytes at once, and then so many a second. */
  BURST_STORAGE_BYTES: 24 * MB,
  STORAGE_BYTES_PER_SECOND: 2 * MB,
  /** More than an origin may store, so a script that writes this much is writing over itself. */
  STORAGE_BYTES_PER_SCRIPT: 5.5 * MB,
};
