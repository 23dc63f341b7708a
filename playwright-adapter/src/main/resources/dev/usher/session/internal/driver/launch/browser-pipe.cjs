// The driver has one thread for all sessions, so a page that floods it, or sends it a huge message,
// would hold up every other. This takes such messages out of a browser's DevTools pipe before they
// are parsed.
"use strict";
const { PassThrough } = require("node:stream");
const { amendCommands, OWN_IDS, WRITING_MUCH } = require("./browser-commands.cjs");
const {
  BODY_BYTES_PER_TAB,
  BURST_LINES,
  BYTES_PER_LINE,
  LINE_BYTES,
  LINES_PER_SECOND,
  MB,
  MESSAGE_BYTES,
  REFUSAL,
  SMALL_BYTES,
} = require("./limits.cjs");
const { StorageReports } = require("./storage-reports.cjs");

const END = Buffer.from([0]);
const STACK = '"callFrames":[';
/** Exact, since a page names its own functions, and the driver would die of a malformed message. */
const RESTRAINT_FRAME =
  /^{"functionName":"usherRestraint","scriptId":"\d+","url":"","lineNumber":\d+,"columnNumber":\d+},?/;

/**
 * @typedef {object} Tab
 * @property {number} lines how many it may log now
 * @property {number} at when that was worked out
 * @property {boolean} quiet whether its lines are being left out
 * @property {number} bodyBytes of the requests that the driver has been given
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
  };
  tabs.set(id, tab);
  return tab;
}

/** @param {string} head of a result */
function idOf(head) {
  return parseInt(head.slice('{"id":'.length));
}

/** @param {Buffer} original @param {object} replacement */
function inPlaceOf(original, replacement) {
  return Buffer.from(JSON.stringify({ ...replacement, sessionId: sessionOf(original) }));
}

/** Playwright reports a script's exception as it is, and any other error as a navigation.
 * @param {Buffer} message @param {string} head */
function refuseResult(message, head) {
  const id = idOf(head);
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
    // A worker's line is also reported as its tab's entry, which Playwright knows by this source.
    const source = message.toString("latin1", 0, 80).includes('"worker"') ? "worker" : "other";
    const entry = { source, level: "warning", text, timestamp };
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
  // Playwright's setContent waits for a line of its own, which a page can imitate.
  const awaited =
    cost === 1 && !tooLong && message.includes('"value":"--playwright--set--content--');
  if (awaited && tab.lines > -LINES_PER_SECOND) {
    tab.lines--;
    return message;
  }
  if (tab.quiet) {
    return undefined;
  }
  tab.quiet = true;
  return notice(message, method, "[Usher left out messages that came too fast]");
}

/** A line's place is where the page logged it, not `restraint.page.js`. @param {Buffer} message */
function withoutRestraint(message) {
  const start = message.indexOf(STACK) + STACK.length;
  const frame = RESTRAINT_FRAME.exec(message.toString("latin1", start, start + 200));
  return frame
    ? Buffer.concat([message.subarray(0, start), message.subarray(start + frame[0].length)])
    : message;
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

/** @param {Buffer} message @param {string} head */
function screenResult(message, head) {
  if (idOf(head) >= OWN_IDS) {
    return undefined;
  }
  return message.length > MESSAGE_BYTES ? refuseResult(message, head) : message;
}

/** @param {Buffer} message @param {string} method @param {StorageReports} storage */
function screenEvent(message, method, storage) {
  switch (method) {
    case "Runtime.consoleAPICalled": {
      if (message.subarray(0, 160).includes(`"value":"${WRITING_MUCH}"`)) {
        storage.forewarned(sessionOf(message) ?? "");
        return undefined;
      }
      const line = ration(message, method);
      return line && withoutRestraint(line);
    }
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
      return message.length <= SMALL_BYTES ||
        storage.admit(sessionOf(message) ?? "", message.length)
        ? message
        : undefined;
    case "Target.attachedToTarget": {
      const { sessionId, targetInfo } = JSON.parse(message.toString()).params;
      storage.attached(sessionId, targetInfo.targetId);
      return message;
    }
    case "Target.detachedFromTarget": {
      const { sessionId } = JSON.parse(message.toString()).params;
      tabs.delete(sessionId);
      storage.end(sessionId);
      return message;
    }
    case "Fetch.requestPaused":
      return message.length > 2 * MESSAGE_BYTES ? withoutBody(message) : message;
    case "Network.webSocketFrameReceived":
    case "Network.webSocketFrameSent":
      return message.length > MESSAGE_BYTES ? undefined : message;
    default:
      return message;
  }
}

/** The message to pass on, if any. @param {Buffer} message @param {StorageReports} storage */
function screen(message, storage) {
  const head = message.toString("latin1", 0, 64);
  return head.startsWith('{"id":')
    ? screenResult(message, head)
    : screenEvent(message, /^{"method":"([\w.]+)"/.exec(head)?.[1] ?? "", storage);
}

/**
 * What the driver reads in place of the browser's pipe. Messages end with a zero byte.
 *
 * @param {import("node:stream").Readable} pipe
 * @param {import("node:stream").Writable} commands
 */
function screened(pipe, commands) {
  const out = new PassThrough();
  const send = amendCommands(commands, (session) => storage.enabled(session));
  const storage = new StorageReports(send, (sessionId, method) =>
    out.write(`${JSON.stringify({ method, params: {}, sessionId })}\0`),
  );
  /** @type {Buffer[]} */
  let begun = [];
  pipe.on("data", (/** @type {Buffer} */ chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(0); end >= 0; end = chunk.indexOf(0, start)) {
      const last = chunk.subarray(start, end);
      const message = screen(begun.length ? Buffer.concat([...begun, last]) : last, storage);
      if (message) {
        out.write(Buffer.concat([message, END]));
      }
      begun = [];
      start = end + 1;
    }
    if (start < chunk.length) {
      begun.push(chunk.subarray(start));
    }
  });
  const finish = () => {
    storage.endAll();
    out.end();
  };
  pipe.on("error", finish);
  pipe.on("close", finish);
  return out;
}

module.exports = { screened };
