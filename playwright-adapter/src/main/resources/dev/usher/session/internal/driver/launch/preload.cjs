// Loaded into Playwright's driver ahead of its own code. It stands in the driver's pipes, to the
// JVM and to each browser, and changes none of Playwright's objects.
"use strict";
const childProcess = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { screened } = require("./browser-pipe.cjs");

const spawn = childProcess.spawn;
Object.assign(childProcess, {
  /** @param {string} command @param {string[]} args @param {import("node:child_process").SpawnOptions} options */
  spawn(command, args, options) {
    const child = spawn(command, args, options);
    const pipe = /** @type {import("node:stream").Readable | undefined} */ (child.stdio?.[4]);
    if (pipe && args.includes("--remote-debugging-pipe")) {
      const commands = /** @type {import("node:stream").Writable} */ (child.stdio[3]);
      Object.assign(child.stdio, { 4: screened(pipe, commands) });
    }
    return child;
  },
});

/**
 * The driver copies all that it has of a message each time more arrives, which for a large upload
 * or state takes seconds of every session's time. So it gets whole messages only. Each starts with
 * its length in four bytes.
 *
 * @param {NodeJS.EventEmitter} input
 */
function passWhole(input) {
  const emit = input.emit.bind(input);
  /** @type {Buffer[]} */
  let held = [];
  let missing = 4;
  input.emit = (event, ...values) => {
    if (event !== "data") {
      return emit(event, ...values);
    }
    held.push(values[0]);
    missing -= values[0].length;
    if (missing > 0) {
      return true;
    }
    const all = Buffer.concat(held);
    const endOf = (/** @type {number} */ start) =>
      start + 4 + (start + 4 <= all.length ? all.readUInt32LE(start) : 0);
    let whole = 0;
    while (endOf(whole) <= all.length) {
      whole = endOf(whole);
    }
    held = whole < all.length ? [all.subarray(whole)] : [];
    missing = endOf(whole) - all.length;
    return whole === 0 || emit("data", all.subarray(0, whole));
  };
}
passWhole(process.stdin);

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
