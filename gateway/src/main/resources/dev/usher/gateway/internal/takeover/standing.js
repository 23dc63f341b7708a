import { byId, setText } from "./dom.js";

/** @import { Outcome, Refusal, Standing } from "./messages" */

const CONTROL = {
  agent: ["The agent is in control", "You are watching."],
  waiting: ["Waiting for you", "The agent is paused."],
  you: ["You are in control", "The agent cannot see or act."],
  other: ["Someone else is in control", "The agent is paused."],
  interrupted: ["No one is in control", "The connection was lost. The agent stays paused."],
};

/** @type {Record<Outcome | Refusal, [string, string]>} */
const DOOR = {
  done: ["Handed back", "The agent has been told that you are done."],
  declined: ["Declined", "The agent has been told that you said no."],
  expired: ["This request has expired", "Ask your agent for a new link."],
  abandoned: ["This session timed out", "Nothing was typed or clicked for too long."],
  cancelled: ["This request was cancelled", "There is nothing more to do here."],
  unknown: [
    "This link does not work",
    "It may have expired or been replaced. Ask your agent for a new one.",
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
  full: ["Too many people are watching", "Trying again…"],
  unavailable: ["Usher is not available just now", "Trying again…"],
};

let deadline = 0;
let idleTimeout = 0;
setInterval(showTimeLeft, 500);

/**
 * Shows who is in control and what this viewer can do about it.
 * @param {Standing} standing
 * @param {boolean} connected
 */
export function showStanding({ control, mayControl, instructions }, connected) {
  const holding = control === "you";
  byId("door").hidden = true;
  byId("room").hidden = false;
  byId("room").dataset.control = control;
  setText(
    "control",
    control === "waiting" && !mayControl ? "Waiting for a person" : CONTROL[control][0],
  );
  setText("control-detail", CONTROL[control][1]);
  setText("time-label", holding ? "left if idle" : "left on this link");
  setText("brief", instructions);
  byId("request").hidden = !instructions;

  byId("take-over").hidden = holding || !mayControl;
  byId("hand-back").hidden = byId("tools").hidden = !holding;
  byId("decline").hidden = !instructions || !mayControl || !(holding || control === "waiting");
  for (const button of byId("actions").querySelectorAll("button")) {
    button.disabled = !connected;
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
 * @param {Outcome | Refusal} reason
 * @param {string} [more]
 */
export function showDoor(reason, more = "") {
  const askPasscode = reason.startsWith("passcode");
  byId("room").hidden = true;
  byId("door").hidden = false;
  setText("door-title", DOOR[reason][0]);
  setText("door-text", `${DOOR[reason][1]} ${more}`.trim());
  byId("passcode-form").hidden = !askPasscode;
  byId(askPasscode ? "passcode" : "door-title").focus();
}

function showTimeLeft() {
  const seconds = Math.max(0, Math.floor((deadline - Date.now()) / 1000));
  setText("time-left", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}
