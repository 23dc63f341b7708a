// A tab reports each write to its storage with the whole old and new value, and the browser's one
// thread takes about 10 ms for each MB of that. So large reports are rationed, and a tab in which one
// script writes much stops reporting for a time. An audit of a login also asks the tab itself.
"use strict";
const { BURST_STORAGE_BYTES, STORAGE_BYTES_PER_SECOND } = require("./limits.cjs");

const PAUSE_MILLIS = 3000;

/**
 * @typedef {object} Reporter
 * @property {number} paidAt when its large reports so far are within the rate
 * @property {NodeJS.Timeout} [pause]
 */

class StorageReports {
  /** By DevTools session. @type {Map<string, Reporter>} */
  #reporters = new Map();
  /** Each session's target. @type {Map<string, string>} */
  #tabs = new Map();
  #command;
  #event;

  /**
   * @param {(session: string, method: string) => void} command to the browser
   * @param {(session: string, method: string) => void} event to the driver, for `StorageWatch`
   */
  constructor(command, event) {
    this.#command = command;
    this.#event = event;
  }

  /** @param {string} session @param {string} tab its target's id */
  attached(session, tab) {
    this.#tabs.set(session, tab);
  }

  /** The driver has asked for reports. @param {string} session */
  enabled(session) {
    this.#reporters.set(session, this.#reporters.get(session) ?? { paidAt: 0 });
  }

  /** Whether to pass on a large report. @param {string} session @param {number} bytes */
  admit(session, bytes) {
    const reporter = this.#reporters.get(session);
    if (!reporter || reporter.pause) {
      return false;
    }
    const now = performance.now();
    const paidAt = Math.max(now, reporter.paidAt) + millisFor(bytes);
    if (paidAt - now > millisFor(BURST_STORAGE_BYTES)) {
      return false;
    }
    reporter.paidAt = paidAt;
    return true;
  }

  /**
   * A script is writing much. Its reports come only when it has ended, and then too fast to stop.
   *
   * @param {string} session any of its tab's
   */
  forewarned(session) {
    this.#reporters.forEach((reporter, each) => {
      if (this.#tabs.get(each) === this.#tabs.get(session)) {
        this.#pause(each, reporter);
      }
    });
  }

  /** @param {string} session @param {Reporter} reporter */
  #pause(session, reporter) {
    if (reporter.pause) {
      reporter.pause.refresh();
      return;
    }
    this.#command(session, "DOMStorage.disable");
    this.#event(session, "DOMStorage.usherPaused");
    reporter.pause = setTimeout(() => {
      reporter.pause = undefined;
      this.#command(session, "DOMStorage.enable");
      this.#event(session, "DOMStorage.usherResumed");
    }, PAUSE_MILLIS);
  }

  /** @param {string} session */
  end(session) {
    clearTimeout(this.#reporters.get(session)?.pause);
    this.#reporters.delete(session);
    this.#tabs.delete(session);
  }

  endAll() {
    [...this.#reporters.keys()].forEach((session) => this.end(session));
  }
}

/** @param {number} bytes */
function millisFor(bytes) {
  return (1000 * bytes) / STORAGE_BYTES_PER_SECOND;
}

module.exports = { StorageReports };
