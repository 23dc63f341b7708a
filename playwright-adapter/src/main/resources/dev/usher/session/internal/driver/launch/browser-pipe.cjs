// Loaded into Playwright's driver ahead of its own code. The driver has one thread for all
// sessions, so a page that floods it, or sends it a huge message, would hold up every other. This
// stands in the DevTools pipe of each browser that the driver starts, and takes such messages out
// before they are parsed. It knows only Node's API and the public DevTools protocol.
/* eslint-disable @typescript-eslint/no-require-imports -- Node's --require takes CommonJS. */
"use strict";
const childProcess = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { PassThrough } = require("node:stream");

const MB = 1 << 20;
/** The JVM would refuse anything larger. */
const MESSAGE_BYTES = Number(process.env.USHER_MESSAGE_BYTES);
const LINE_BYTES = Math.min(4 * MB, MESSAGE_BYTES);
/** A tab's console lines and errors: so many at once, and then so many a second. */
const BURST_LINES = 2000;
const LINES_PER_SECOND = 200;
/** Each this many bytes of a line count as one more line. */
const BYTES_PER_LINE = 8192;
/** The driver keeps each request's body until its tab closes. */
const BODY_BYTES_PER_TAB = 512 * MB;
const SMALL_BYTES = 64 * 1024;
/** Reports of a tab's large storage writes: so many bytes at once, and then so many a second. */
const BURST_STORAGE_BYTES = 24 * MB;
const STORAGE_BYTES_PER_SECOND = 2 * MB;
const REFUSAL = "limit_reached: the result is too large";
const END = Buffer.from([0]);

/**
 * @typedef {object} Tab
 * @property {number} lines how many it may log now
 * @property {number} at when that was worked out
 * @property {boolean} quiet whether its lines are being left out
 * @property {number} bodyBytes of the requests that the driver has been given
 * @property {number} storagePaidAt when the large storage writes so far are within the rate
 */

/** What is known of each tab and worker, by its DevTools session. @type {Map<string, Tab>} */
const tabs = new Map();

/** @param {Buffer} message */
function sessionOf(message) {
  const tail = message.toString("latin1", Math.max(0, message.length - 80));
  return /"sessionId":"(\w+)"}$/.exec(tail)?.[1];
}

/** @param {Buffer} message */
function tabOf(message) {
  const id = sessionOf(message) ?? "";
  const tab = tabs.get(id) ?? {
    lines: BURST_LINES,
    at: performance.now(),
    quiet: false,
    bodyBytes: 0,
    storagePaidAt: 0,
  };
  tabs.set(id, tab);
  return tab;
}

/** @param {Buffer} original @param {object} replacement */
function inPlaceOf(original, replacement) {
  return Buffer.from(JSON.stringify({ ...replacement, sessionId: sessionOf(original) }));
}

/** Playwright reports a script's exception as it is, and any other error as a navigation.
 * @param {Buffer} message @param {string} head */
function refuseResult(message, head) {
  const id = parseInt(head.slice('{"id":'.length));
  const exceptionDetails = { text: REFUSAL, exception: { type: "string", value: REFUSAL } };
  return head.includes('"result":{"result":')
    ? inPlaceOf(message, { id, result: { result: { type: "undefined" }, exceptionDetails } })
    : inPlaceOf(message, { id, error: { code: -32000, message: REFUSAL } });
}

/** A line of the same kind that says what is missing.
 * @param {Buffer} message @param {string} method @param {string} text */
function notice(message, method, text) {
  const timestamp = Date.now();
  if (method === "Runtime.exceptionThrown") {
    const exceptionDetails = { text, lineNumber: 0, columnNumber: 0 };
    return inPlaceOf(message, { method, params: { timestamp, exceptionDetails } });
  }
  if (method === "Log.entryAdded") {
    const entry = { source: "other", level: "warning", text, timestamp };
    return inPlaceOf(message, { method, params: { entry } });
  }
  const key = '"executionContextId":';
  const at = message.lastIndexOf(key) + key.length;
  const executionContextId = parseInt(message.toString("latin1", at, at + 12));
  const args = [{ type: "string", value: text }];
  return inPlaceOf(message, {
    method,
    params: { type: "warning", args, executionContextId, timestamp },
  });
}

/** @param {Buffer} message @param {string} method */
function ration(message, method) {
  const tab = tabOf(message);
  const now = performance.now();
  tab.lines = Math.min(BURST_LINES, tab.lines + ((now - tab.at) / 1000) * LINES_PER_SECOND);
  tab.at = now;
  const tooLong = message.length > LINE_BYTES;
  const cost = tooLong ? 1 : 1 + Math.floor(message.length / BYTES_PER_LINE);
  tab.quiet &&= tab.lines < LINES_PER_SECOND;
  if (!tab.quiet && tab.lines >= cost) {
    tab.lines -= cost;
    const size = Math.round(message.length / MB);
    return tooLong ? notice(message, method, `[Usher left out a message of ${size} MB]`) : message;
  }
  // Playwright's setContent waits for a line of its own.
  if (cost === 1 && !tooLong && message.includes('"value":"--playwright--set--content--')) {
    return message;
  }
  if (tab.quiet) {
    return undefined;
  }
  tab.quiet = true;
  return notice(message, method, "[Usher left out messages that came too fast]");
}

/** An audit of a login also asks the tab itself, so these can be spared. @param {Buffer} message */
function rationStorage(message) {
  const tab = tabOf(message);
  const now = performance.now();
  const millisFor = (/** @type {number} */ bytes) => (1000 * bytes) / STORAGE_BYTES_PER_SECOND;
  const paidAt = Math.max(now, tab.storagePaidAt) + millisFor(message.length);
  if (paidAt - now > millisFor(BURST_STORAGE_BYTES)) {
    return undefined;
  }
  tab.storagePaidAt = paidAt;
  return message;
}

/** The same request, reported with no body. The browser still sends the body. @param {Buffer} message */
function withoutBody(message) {
  const flag = message.indexOf('"hasPostData":true');
  const text = message.lastIndexOf('"postData":"', flag);
  const entries = message.indexOf('"postDataEntries":[', flag);
  if (flag < 0 || entries < 0) {
    return message;
  }
  const rest = Buffer.concat([
    message.subarray(0, text < 0 ? flag : text),
    message.subarray(flag, entries + '"postDataEntries":['.length),
    message.subarray(message.indexOf("]", entries)),
  ]);
  try {
    // A page names its own headers, and the driver would die of a malformed message.
    JSON.parse(rest.toString());
    return rest;
  } catch {
    return message;
  }
}

/** The message to pass on, if any. @param {Buffer} message */
function screen(message) {
  const head = message.toString("latin1", 0, 64);
  if (head.startsWith('{"id":')) {
    return message.length > MESSAGE_BYTES ? refuseResult(message, head) : message;
  }
  const method = /^{"method":"([\w.]+)"/.exec(head)?.[1];
  switch (method) {
    case "Runtime.consoleAPICalled":
    case "Runtime.exceptionThrown":
    case "Log.entryAdded":
      return ration(message, method);
    case "Network.requestWillBeSent":
      if (message.length <= SMALL_BYTES) {
        return message;
      }
      return message.length > 2 * MESSAGE_BYTES ||
        (tabOf(message).bodyBytes += message.length) > BODY_BYTES_PER_TAB
        ? withoutBody(message)
        : message;
    case "DOMStorage.domStorageItemAdded":
    case "DOMStorage.domStorageItemUpdated":
      return message.length <= SMALL_BYTES ? message : rationStorage(message);
    case "Fetch.requestPaused":
      return message.length > 2 * MESSAGE_BYTES ? withoutBody(message) : message;
    case "Network.webSocketFrameReceived":
    case "Network.webSocketFrameSent":
      return message.length > MESSAGE_BYTES ? undefined : message;
    case "Target.detachedFromTarget":
      tabs.delete(JSON.parse(message.toString()).params.sessionId);
      return message;
    default:
      return message;
  }
}

/** Messages end with a zero byte. @param {import("node:stream").Readable} pipe */
function screened(pipe) {
  const out = new PassThrough();
  /** @type {Buffer[]} */
  let begun = [];
  pipe.on("data", (/** @type {Buffer} */ chunk) => {
    const passed = [];
    let start = 0;
    for (let end = chunk.indexOf(0); end >= 0; end = chunk.indexOf(0, start)) {
      const last = chunk.subarray(start, end);
      const message = screen(begun.length ? Buffer.concat([...begun, last]) : last);
      if (message) {
        passed.push(message, END);
      }
      begun = [];
      start = end + 1;
    }
    if (start < chunk.length) {
      begun.push(chunk.subarray(start));
    }
    if (passed.length) {
      out.write(Buffer.concat(passed));
    }
  });
  pipe.on("error", () => out.end());
  pipe.on("close", () => out.end());
  return out;
}

/** Tells each tab not to report a body that would be refused. @param {import("node:stream").Writable} pipe */
function limitBodies(pipe) {
  const write = pipe.write.bind(pipe);
  Object.assign(pipe, {
    /** @param {string} text */
    write(text) {
      if (typeof text !== "string" || !/^{"id":\d+,"method":"Network\.enable"/.test(text)) {
        return write(text);
      }
      const command = JSON.parse(text);
      // A body is reported in base64.
      command.params = { maxPostDataSize: Math.floor(MESSAGE_BYTES * 0.75), ...command.params };
      return write(JSON.stringify(command));
    },
  });
}

const spawn = childProcess.spawn;
Object.assign(childProcess, {
  /** @param {string} command @param {string[]} args @param {import("node:child_process").SpawnOptions} options */
  spawn(command, args, options) {
    const child = spawn(command, args, options);
    const pipe = /** @type {import("node:stream").Readable | undefined} */ (child.stdio?.[4]);
    if (pipe && args.includes("--remote-debugging-pipe")) {
      limitBodies(/** @type {import("node:stream").Writable} */ (child.stdio[3]));
      Object.assign(child.stdio, { 4: screened(pipe) });
    }
    return child;
  },
});

// This file is in the driver's scratch folder, which a JVM that was killed cannot remove. The
// owner's lock goes last: while it is there, the next start finishes the job.
process.on("exit", () => {
  try {
    for (const name of fs.readdirSync(__dirname).filter((each) => !each.startsWith("owner"))) {
      fs.rmSync(path.join(__dirname, name), { recursive: true, force: true });
    }
    fs.rmSync(__dirname, { recursive: true, force: true });
  } catch {
    // A file is still in use.
  }
});
