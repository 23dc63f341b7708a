import { byId, setText } from "./dom.js";

/** @import { Outcome, Refusal, Standing } from "./messages" */
/** @typedef {Outcome | Refusal | "incomplete" | "elsewhere" | "unanswered"} Reason */

const CONTROL = {
  agent: ["The agent is in control", "You are watching."],
  waiting: ["Waiting for you", "The agent is paused."],
  you: ["You are in control", "The agent cannot see or act."],
  other: ["Someone else is in control", "The agent is paused."],
  interrupted: ["No one is in control", "The connection was lost. The agent stays paused."],
};

/** @type {Record<Reason, [string, string]>} */
const DOOR = {
  done: ["Handed back", "The agent has been told that you are done. Do not repeat the step."],
  declined: ["Declined", "The agent has been told that you said no."],
  expired: ["This request has expired", "Ask your agent for a new link."],
  abandoned: ["This session timed out", "Nothing was typed or clicked for too long."],
  cancelled: ["This request was cancelled", "There is nothing more to do here."],
  unknown: [
    "This link does not work",
    "It may have expired, been replaced or been mistyped. If you already did the step, tell your agent so. Otherwise ask it for a new link.",
  ],
  incomplete: [
    "This link is not whole",
    "Part of it was cut off or changed. Open it from the message, or copy all of it.",
  ],
  elsewhere: ["This link has another address", "Usher answers only at its own:"],
  unanswered: [
    "Your answer may have arrived",
    "The request has ended, but the reply was lost. Do not repeat the step: ask your agent how it went.",
  ],
  passcode_needed: [
    "Enter your passcode",
    "This is the passcode you set for Usher, not a site's password.",
  ],
  passcode_wrong: [
    "Enter your passcode",
    "That passcode is wrong. Too many wrong ones lock the link.",
  ],
  locked: ["This link is locked", "Too many passcodes were wrong. Ask your agent for a new link."],
  closed: ["There is nothing to watch", "The session has closed, or the desktop has stopped."],
  full: ["Too many people are watching", "Trying again…"],
  unavailable: ["Usher is not available just now", "Trying again…"],
};

let deadline = 0;
let idleTimeout = 0;
setInterval(showTimeLeft, 500);
new ResizeObserver(offerWholeBrief).observe(byId("brief"));
byId("brief-more").onclick = ({ currentTarget }) => {
  const button = /** @type {HTMLElement} */ (currentTarget);
  button.ariaExpanded = String(button.ariaExpanded !== "true");
  offerWholeBrief();
};

/**
 * Shows who is in control and what this viewer can do about it.
 * @param {Standing} standing
 * @param {boolean} connected
 */
export function showStanding({ control, mayControl, instructions, keepsLogin = "" }, connected) {
  const holding = control === "you";
  byId("door").hidden = true;
  byId("room").hidden = false;
  byId("room").dataset.control = control;
  setText(
    "control",
    control === "waiting" && !mayControl ? "Waiting for a person" : CONTROL[control][0],
  );
  setText("control-detail", CONTROL[control][1]);
  const held = connected ? "left if idle" : "left to reconnect";
  const notHeld = control === "interrupted" ? "left to take over" : "left on this link";
  setText("time-label", holding ? held : notHeld);
  setText("brief", instructions);
  byId("request").hidden = !instructions;
  offerWholeBrief();
  setText("keeping-text", keepsLogin);
  byId("keeping").hidden = !keepsLogin || !mayControl;

  byId("take-over").hidden = holding || !mayControl;
  byId("hand-back").hidden = byId("tools").hidden = !holding;
  byId("decline").hidden = !instructions || !mayControl || !(holding || control === "waiting");
  for (const button of byId("actions").querySelectorAll(".buttons button")) {
    button.toggleAttribute("disabled", !connected);
  }
  for (const element of document.querySelectorAll("[data-holder]")) {
    element.toggleAttribute("disabled", !(holding && connected));
  }
}

/** @param {Standing} standing */
export function startCountdown(standing) {
  deadline = Date.now() + standing.timeLeft;
  idleTimeout = standing.idleTimeout;
  showTimeLeft();
}

export function noteActivity() {
  deadline = Date.now() + idleTimeout;
}

/**
 * Puts a message in the place of the live view.
 * @param {Reason} reason
 * @param {string} [more]
 */
export function showDoor(reason, more = "") {
  const askPasscode = reason.startsWith("passcode");
  byId("room").hidden = byId("question").hidden = true;
  byId("door").hidden = false;
  setText("door-title", DOOR[reason][0]);
  setText("door-text", `${DOOR[reason][1]} ${more}`.trim());
  byId("passcode-form").hidden = !askPasscode;
  byId(askPasscode ? "passcode" : "door-title").focus();
}

/** A brief often ends with its limit, so no part of it is hidden without a button that says so. */
function offerWholeBrief() {
  const { scrollHeight, clientHeight } = byId("brief");
  const open = byId("brief-more").ariaExpanded === "true";
  byId("brief-more").hidden = !open && scrollHeight <= clientHeight + 1;
  setText("brief-more", open ? "Show less" : "There is more. Show all");
}

function showTimeLeft() {
  const seconds = Math.max(0, Math.floor((deadline - Date.now()) / 1000));
  setText("time-left", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}
