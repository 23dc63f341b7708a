import { isWhole, leadHome, token } from "./address.js";
import { Connection } from "./connection.js";
import { byId, notify, setText } from "./dom.js";
import { Embed } from "./embed.js";
import { Keyboard } from "./keyboard.js";
import { Outgoing } from "./outgoing.js";
import { Picture } from "./picture.js";
import { Pointer } from "./pointer.js";
import { offerCopy, showPrompt } from "./prompts.js";
import { QuestionCard } from "./question.js";
import { Screen } from "./screen.js";
import { Sheet } from "./sheet.js";
import { noteActivity, showDoor, showStanding, startCountdown } from "./standing.js";
import { showTabs } from "./tabs.js";
import { followTouch } from "./touch.js";

/** @import { Message, Send, Standing, Tabs } from "./messages" */

const TICKET = "usher-ticket";
const TYPED = /^(text|password|email|tel|url|search|number|textarea)$/;
const PICKED = /^(date|time|datetime-local|month|week)$/;
const hasMouse = matchMedia("(pointer: fine)");

/** @type {Standing | null} */
let standing = null;
/** @type {Tabs} */
let tabs = {
  type: "Tabs",
  tabs: [],
  front: "",
  scripted: false,
  navigation: { scene: "", canGoBack: false, canGoForward: false, loading: false, failure: "" },
};
/** @type {string | null} */
let passcode = null;
let site = "";
let connected = false;
/** Whether Hand back or Decline was pressed and has had no reply. */
let ending = false;
/** Whether input was on its way when the connection was lost. */
let inDoubt = false;
/** @type {Set<string>} */
const hintsGiven = new Set();

const holding = () => connected && standing?.control === "you";

/** @type {Send} The gateway checks the lease too; this only saves traffic. */
const send = async (message) => {
  if (!holding()) return false;
  noteActivity();
  if (!screen.present) return outgoing.send({ ...message, scene: tabs.navigation.scene });
  return screen.send(message);
};

const outgoing = new Outgoing((message) => connection.send(message));
/** @type {Parameters<typeof showPrompt>[1]} */
const answering = {
  send,
  upload: async (...files) => holding() && outgoing.upload(...files),
  onAnswered: resumeTyping,
};
const picture = new Picture(send);
const keyboard = new Keyboard(send);
const sheet = new Sheet(send, resumeTyping);
const embed = new Embed(send);
const screen = new Screen({
  askTicket: () => connection.send({ type: "screen" }),
  live: (size) => picture.showAsThumbnail(size),
});
const question = new QuestionCard((message) => connection.send(message));
const connection = new Connection({
  hello: () => ({ token, passcode, ticket: ticketStore()?.getItem(TICKET) ?? standing?.ticket }),
  message: receive,
  picture: (data) => picture.draw(data),
  lost() {
    connected = false;
    inDoubt = outgoing.abandon() || inDoubt;
    embed.clear();
    if (standing && (question.present || !byId("room").hidden)) return render(standing);
    leadHome().then((elsewhere) => {
      if (elsewhere) connection.stop();
      else if (!connected && !connection.stopped) showDoor("unavailable");
    });
  },
});

/** @param {Message} message */
function receive(message) {
  switch (message.type) {
    case "Standing":
      return stand(message);
    case "Tabs":
      tabs = message;
      picture.loading = tabs.navigation.loading;
      site = showTabs(tabs, holding(), send);
      return;
    case "Form":
      if (message.wide) hint("This page is wider than the picture. Zoom out to see all of it.");
      return sheet.show(message, site);
    case "NoPrompt":
    case "Dialog":
    case "Choice":
    case "Picker":
    case "Resend":
    case "SignIn":
    case "FileChooser":
      return showPrompt(message, answering);
    case "Question":
      question.show(message);
      return standing && render(standing);
    case "Receipt":
      return outgoing.confirm(message.serial);
    case "Copied":
      return offerCopy(message.text);
    case "Notice":
      return notify(message.text);
    case "Desktop":
      screen.show(message);
      return standing && render(standing);
    case "Embed":
      return holding() && embed.show(message.url);
    case "ScreenTicket":
      return screen.connect(message.ticket);
    case "Moved":
      return location.assign(message.url);
    case "Pulse":
      return picture.pulse();
    case "Finished":
      leave();
      showDoor(
        message.outcome,
        message.pageKept ? "You can close this page." : "The agent's page was closed.",
      );
      return question.finish(message.outcome);
    case "Refused":
      // The connection tries again by itself when the cause may pass.
      if (message.reason !== "unavailable" && message.reason !== "full") leave();
      return showDoor(ending && message.reason === "unknown" ? "unanswered" : message.reason);
  }
}

/** @param {Standing} next */
function stand(next) {
  const held = holding();
  if (standing?.control === "you" && next.control === "other") {
    notify("Someone else has taken over, so you are no longer in control.");
  }
  if (!connected && next.control === "you" && (ending || inDoubt)) {
    notify(
      ending
        ? "The connection was lost before your answer arrived. You are still in control."
        : "The connection was lost, and the last thing you did may not have arrived. Check the page before you repeat it.",
    );
  }
  ending &&= connected && next.control !== "agent";
  inDoubt = false;
  standing = next;
  connected = true;
  if (next.ticket) ticketStore()?.setItem(TICKET, next.ticket);
  else forget();
  startCountdown(next);
  render(next);
  if (holding() && !held && !question.present) {
    picture.fit();
    if (byId("sheet").hidden) resumeTyping();
  }
}

/** @param {Standing} current */
function render(current) {
  if (question.present) return question.update(current, connected);
  const withheld = ["other", "interrupted"].includes(current.control) || screen.withheld;
  showStanding(screen.withheld ? { ...current, control: "other" } : current, connected);
  if (!screen.present) showTabs(tabs, holding(), send);
  byId("offline").hidden = connected;
  setText(
    "offline",
    ending
      ? "The connection was lost before Usher replied. Do not repeat the step."
      : "The connection was lost. Nothing that you do reaches the page until it is back.",
  );
  picture.update(connected, withheld);
  picture.zoom.update(holding() && !screen.present);
  screen.update(connected && !withheld, holding());
}

/** Drops what only the holder may have. */
function forget() {
  ticketStore()?.removeItem(TICKET);
  sheet.clear();
  outgoing.abandon();
  embed.clear();
  showPrompt({ type: "NoPrompt" }, answering);
}

function leave() {
  connection.stop();
  connected = false;
  standing = null;
  picture.update(false, true);
  screen.update(false, false);
  forget();
}

function resumeTyping() {
  if (hasMouse.matches) keyboard.open();
}

/** @param {string} text said once */
function hint(text) {
  if (holding() && !hintsGiven.has(text)) {
    hintsGiven.add(text);
    notify(text);
  }
}

/** @param {"handBack" | "decline"} type goes behind any input that is still on its way */
async function end(type) {
  keyboard.settle();
  if (screen.present && !(await screen.drain())) {
    return notify("Your last input may not have arrived. Check the desktop, then answer again.");
  }
  ending = true;
  const keepLogin = /** @type {HTMLInputElement} */ (byId("keep-login")).checked;
  outgoing.send({ type, keepLogin });
}

/** Keeps the holder's ticket through a reload, where the browser allows storage. */
function ticketStore() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

const pointer = new Pointer(picture, picture.zoom, send, (point, kind) => {
  if (!holding()) {
    if (connected && !byId("take-over").hidden) notify("Press Take over to use this page.");
    return;
  }
  keyboard.settle();
  const type = sheet.pressedAt(point)?.type ?? "";
  if (kind === "mouse" || (kind === "tap" && TYPED.test(type))) keyboard.open();
  else if (!screen.present) keyboard.close();
  // After the tap, which puts the focus there. A phone has no other way into such a field.
  if (kind === "tap" && PICKED.test(type)) queueMicrotask(() => send({ type: "openPicker" }));
});
followTouch(picture, pointer, picture.zoom, {
  drags: (from, sideways) => sheet.drags(from, sideways),
  swipedSideways: () => hint("A swipe scrolls. To drag something, rest your finger on it first."),
});

byId("take-over").onclick = () => connection.send({ type: "takeOver" });
byId("hand-back").onclick = () => end("handBack");
byId("decline").onclick = () => end("decline");
for (const [id, type] of [
  ["back", "back"],
  ["forward", "forward"],
  ["reload", "reload"],
  ["retry", "reload"],
]) {
  byId(id).onclick = () => send({ type });
}
// A clicked button would keep the focus, and the next Enter or space would press it again.
for (const id of ["bar", "tabs", "zooming"]) {
  byId(id).addEventListener("click", ({ detail }) => detail > 0 && resumeTyping());
}
byId("keyboard").onclick = () => keyboard.open();
byId("enter").onclick = () => keyboard.press("Enter");
byId("passcode-form").onsubmit = (event) => {
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (byId("passcode"));
  passcode = input.value;
  input.value = "";
  connection.start();
};

addEventListener("hashchange", () => location.reload());
if (isWhole) connection.start();
else showDoor("incomplete");
