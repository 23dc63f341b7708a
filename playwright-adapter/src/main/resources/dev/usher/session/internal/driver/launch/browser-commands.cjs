// Amends the commands that the driver sends to a browser, so that what would be refused is stopped
// in the page's own process.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const limits = require("./limits.cjs");

/** The id of Usher's own command, whose answer the driver must not see. */
const OWN_ID = 2 ** 31 - 1;
/** A console line that only makes a tab send its reports. */
const FLUSH = "--usher--flush--";

const RESTRAINT = `(${fs
  .readFileSync(path.join(__dirname, "restraint.page.js"), "utf8")
  .replace(/^\/\*\*.*?\*\/|;\s*$/gs, "")})(${JSON.stringify(limits)}, "${FLUSH}")`;

/** How Playwright runs a script. Its result is by then a plain tree. */
const EVALUATE = "(utilityScript, ...args) => utilityScript.evaluate(...args)";
const WEIGHED = `async (utilityScript, ...args) => {
  const weigh = (value) => {
    if (typeof value === "string") return value.length;
    let size = 0;
    if (value && typeof value === "object") for (const key of Object.keys(value)) size += weigh(value[key]);
    return size;
  };
  const result = await utilityScript.evaluate(...args);
  if (weigh(result) > ${limits.MESSAGE_BYTES}) throw "${limits.REFUSAL}";
  return result;
}`;

/** The text to send in place of one command. @param {string} text */
function amend(text) {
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
      const method = "Page.addScriptToEvaluateOnNewDocument";
      return `${JSON.stringify({ id: OWN_ID, method, params: { source: RESTRAINT }, sessionId })}\0${text}`;
    }
    case "Runtime.callFunctionOn":
      return text.slice(0, 160).includes(`"functionDeclaration":"${EVALUATE}"`) &&
        text.slice(-160).includes('"returnByValue":true,"awaitPromise":true')
        ? text.replace(`"${EVALUATE}"`, JSON.stringify(WEIGHED))
        : text;
    default:
      return text;
  }
}

/** @param {import("node:stream").Writable} pipe */
function amendCommands(pipe) {
  const write = pipe.write.bind(pipe);
  Object.assign(pipe, {
    write: (/** @type {unknown} */ text) => write(typeof text === "string" ? amend(text) : text),
  });
}

module.exports = { amendCommands, FLUSH, OWN_ID };
