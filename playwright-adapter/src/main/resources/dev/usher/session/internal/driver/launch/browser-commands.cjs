// Amends the commands that the driver sends to a browser, so that what would be refused is stopped
// in the page's own process.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const limits = require("./limits.cjs");

/** The ids of Usher's own commands start here. The driver must not see their answers. */
const OWN_IDS = 2e9;
let ownCommands = 0;

const WRITING_MUCH = "--usher--writing--much--";
const RESTRAINT = `(${fs
  .readFileSync(path.join(__dirname, "restraint.page.js"), "utf8")
  .replace(/^\/\*\*.*?\*\/|;\s*$/gs, "")})(${JSON.stringify(limits)}, "${WRITING_MUCH}")`;

/** How Playwright runs a script. Its result is by then a plain tree, in a page that may have
 * broken `Object.keys`. */
const EVALUATE = "(utilityScript, ...args) => utilityScript.evaluate(...args)";
const WEIGHED = `async (utilityScript, ...args) => {
  const weigh = (value) => {
    if (typeof value === "string") return value.length;
    let size = 0;
    if (value && typeof value === "object") for (const key of Object.keys(value)) size += weigh(value[key]);
    return size;
  };
  const result = await utilityScript.evaluate(...args);
  let size = 0;
  try { size = weigh(result); } catch {}
  if (size > ${limits.MESSAGE_BYTES}) throw "${limits.REFUSAL}";
  return result;
}`;

/** One command of Usher's own, with its end. @param {string} sessionId @param {string} method */
function ownCommand(sessionId, method, params = {}) {
  const id = OWN_IDS + (ownCommands++ % 1e8);
  return `${JSON.stringify({ id, method, params, sessionId })}\0`;
}

/** The text to send in place of one command. @param {string} text
 * @param {(session: string) => void} onStorageReports */
function amend(text, onStorageReports) {
  switch (/^{"id":\d+,"method":"([\w.]+)"/.exec(text.slice(0, 80))?.[1]) {
    case "Network.enable": {
      const command = JSON.parse(text);
      // A body is reported in base64.
      const maxPostDataSize = Math.floor(limits.MESSAGE_BYTES * 0.75);
      return JSON.stringify({ ...command, params: { maxPostDataSize, ...command.params } });
    }
    // Playwright sends this once to each tab and out-of-process frame, before it lets that run.
    case "Page.setLifecycleEventsEnabled": {
      const { sessionId } = JSON.parse(text);
      return (
        ownCommand(sessionId, "Page.addScriptToEvaluateOnNewDocument", { source: RESTRAINT }) + text
      );
    }
    case "DOMStorage.enable":
      onStorageReports(JSON.parse(text).sessionId);
      return text;
    case "Runtime.callFunctionOn":
      return text.slice(0, 160).includes(`"functionDeclaration":"${EVALUATE}"`) &&
        text.slice(-160).includes('"returnByValue":true,"awaitPromise":true')
        ? text.replace(`"${EVALUATE}"`, JSON.stringify(WEIGHED))
        : text;
    default:
      return text;
  }
}

/**
 * Amends what the driver writes from now on, and returns the way to send Usher's own commands.
 *
 * @param {import("node:stream").Writable} pipe
 * @param {(session: string) => void} onStorageReports told of each session that asks for them
 */
function amendCommands(pipe, onStorageReports) {
  const write = pipe.write.bind(pipe);
  Object.assign(pipe, {
    write: (/** @type {unknown} */ text) =>
      write(typeof text === "string" ? amend(text, onStorageReports) : text),
  });
  return (/** @type {string} */ session, /** @type {string} */ method) =>
    write(ownCommand(session, method));
}

module.exports = { amendCommands, OWN_IDS, WRITING_MUCH };
