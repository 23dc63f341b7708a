// Spreads a tab's burst over time, so that other tabs' messages pass it. The messages of one
// DevTools session keep their order.
"use strict";

/** How much work a tab that has been quiet may cause at once. */
const HEAD_START_MILLIS = 100;

/**
 * @typedef {object} Line
 * @property {number} free when the work that has been let through is paid for
 * @property {{message: Buffer, millis: number}[]} waiting
 * @property {NodeJS.Timeout} [timer]
 */

class Turns {
  /** By DevTools session. @type {Map<string, Line>} */
  #lines = new Map();
  #pass;

  /** @param {(message: Buffer) => void} pass */
  constructor(pass) {
    this.#pass = pass;
  }

  /** @param {string} session @param {Buffer} message @param {number} millis the pause that follows it */
  add(session, message, millis) {
    const line = this.#lines.get(session) ?? (millis > 0 ? { free: 0, waiting: [] } : undefined);
    if (!line) {
      return this.#pass(message);
    }
    this.#lines.set(session, line);
    line.waiting.push({ message, millis });
    if (!line.timer) {
      this.#serve(line);
    }
  }

  /** Passes on what is left of a session that has ended. @param {string} session */
  end(session) {
    const line = this.#lines.get(session);
    this.#lines.delete(session);
    clearTimeout(line?.timer);
    line?.waiting.forEach(({ message }) => this.#pass(message));
  }

  endAll() {
    [...this.#lines.keys()].forEach((session) => this.end(session));
  }

  /** @param {Line} line */
  #serve(line) {
    const now = performance.now();
    line.timer = undefined;
    line.free = Math.max(line.free, now - HEAD_START_MILLIS);
    for (let next = line.waiting[0]; next; next = line.waiting[0]) {
      if (next.millis > 0 && line.free > now) {
        line.timer = setTimeout(() => this.#serve(line), line.free - now);
        return;
      }
      line.waiting.shift();
      line.free += next.millis;
      this.#pass(next.message);
    }
  }
}

module.exports = { Turns };
