import { Connection } from "./connection.js";
import { byId, notify } from "./dom.js";
import { Embed } from "./embed.js";
import { Keyboard } from "./keyboard.js";
import { Picture } from "./picture.js";
import { followPointer } from "./pointer.js";
import { showPrompt } from "./prompts.js";
import { Screen } from "./screen.js";
import { Sheet } from "./sheet.js";
import { noteActivity, showDoor, showStanding, startCountdown } from "./standing.js";
import { showTabs } from "./tabs.js";

/** @import { Message, Send, Standing, Tabs } from "./messages" */

const TICKET = "usher-ticket";
const token = location.hash.slice(1);
const hasMouse = matchMedia("(pointer: fine)");

/** @type {Standing | null} */
let standing = null;
/** @type {Tabs} */
let tabs = { type: "Tabs", tabs: [], front: "", scripted: false };
/** @type {string | null} */
let passcode = null;
let site = "";
let connected = false;

const holding = () => connected && standing?.control === "you";

/** @type {Send} The gateway checks the lease too; this only saves traffic. */
const send = (message) => {
  if (holding()) {
    if (screen.present) screen.type(message);
    else connection.send(message);
    noteActivity();
  }
};

const picture = new Picture(send);
const keyboard = new Keyboard(send);
const sheet = new Sheet(send);
const embed = new Embed(send);
const screen = new Screen({
  askTicket: () => connection.send({ type: "screen" }),
  live: (live) => picture.showAsThumbnail(live),
  active: () => holding() && noteActivity(),
});
const connection = new Connection({
  hello: () => ({ token, passcode, ticket: ticketStore()?.getItem(TICKET) ?? standing?.ticket }),
  message: receive,
  picture: (data) => picture.draw(data),
  lost() {
    connected = false;
    embed.clear();
    if (standing && !byId("room").hidden) render(standing);
    else showDoor("unavailable");
  },
});

/** @param {Message} message */
function receive(message) {
  switch (message.type) {
    case "Standing":
      return stand(message);
    case "Tabs":
      tabs = message;
      site = showTabs(tabs, holding(), send);
      return;
    case "Form":
      return sheet.show(message.fields, site);
    case "NoPrompt":
    case "Dialog":
    case "Choice":
    case "FileChooser":
      return showPrompt(message, send, resumeTyping);
    case "Notice":
      return notify(message.text);
    case "Desktop":
      screen.show(message);
      return standing && render(standing);
    case "Embed":
      return holding() && embed.show(message.url);
    case "ScreenTicket":
      return screen.connect(message.ticket);
    case "Pulse":
      return picture.pulse();
    case "Finished":
      leave();
      return showDoor(
        message.outcome,
        message.pageKept ? "You can close this page." : "The agent's page was closed.",
      );
    case "Refused":
      // The connection tries again by itself when the cause may pass.
      if (message.reason !== "unavailable" && message.reason !== "full") leave();
      return showDoor(message.reason);
  }
}

/** @param {Standing} next */
function stand(next) {
  const held = holding();
  if (standing?.control === "you" && next.control === "other") {
    notify("Someone else has taken over, so you are no longer in control.");
  }
  standing = next;
  connected = true;
  if (next.ticket) ticketStore()?.setItem(TICKET, next.ticket);
  else forget();
  startCountdown(next);
  render(next);
  if (holding() && !held) {
    picture.fit();
    if (byId("sheet").hidden) resumeTyping();
  }
}

/** @param {Standing} current */
function render(current) {
  const withheld = ["other", "interrupted"].includes(current.control) || screen.withheld;
  showStanding(screen.withheld ? { ...current, control: "other" } : current, connected);
  if (!screen.present) showTabs(tabs, holding(), send);
  picture.update(connected, withheld);
  screen.update(connected && !withheld, holding());
}

/** Drops what only the holder may have. */
function forget() {
  ticketStore()?.removeItem(TICKET);
  sheet.clear();
  embed.clear();
  showPrompt({ type: "NoPrompt" }, send, resumeTyping);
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
  if (hasMouse.matches && !screen.present) keyboard.open();
}

/** Keeps the holder's ticket through a reload, where the browser allows storage. */
function ticketStore() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

followPointer(picture, send, (point, byTouch) => {
  if (!holding()) {
    if (!byId("take-over").hidden) notify("Press Take over to use this page.");
  } else if (!byTouch || sheet.takesTextAt(point)) {
    keyboard.open();
  } else {
    keyboard.close();
  }
});

byId("take-over").onclick = () => connection.send({ type: "takeOver" });
byId("hand-back").onclick = () => connection.send({ type: "handBack" });
byId("decline").onclick = () => connection.send({ type: "decline" });
byId("back").onclick = () => send({ type: "back" });
byId("reload").onclick = () => send({ type: "reload" });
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
connection.start();
