import { byId, make, notify, setText } from "./dom.js";
import { limit, runsOf } from "./mirror.js";

/** @import { Prompt, Send } from "./messages" */
/** @import { Outgoing } from "./outgoing.js" */
/**
 * @typedef {{
 *   title: string, body: HTMLElement[], okLabel?: string, ok?: () => void, cancel?: () => void,
 * }} Question
 * @typedef {(message: object) => void} Answer
 */

// The gateway's Uploads enforces the same limits.
const MAX_FILES = 20;
const MAX_MEGABYTES = 20;
// A prompt can open under a finger that is still pressing, or take the place of another.
const SETTLE_MS = 400;

/** The id of the prompt that was last drawn. */
let drawn = "";

/**
 * Shows the browser's own interface, which the picture cannot.
 * @param {Prompt} prompt
 * @param {{send: Send, upload: Outgoing["upload"], onAnswered: () => void}} page
 */
export function showPrompt(prompt, { send, upload, onAnswered }) {
  const form = byId("prompt");
  const id = prompt.type === "NoPrompt" ? "" : prompt.id;
  // It comes again after a lost connection, and must keep what has been typed into it.
  if (id === drawn && !form.hidden) return;
  drawn = id;
  const hadFocus = form.contains(document.activeElement);
  form.hidden = prompt.type === "NoPrompt";
  byId("prompt-body").replaceChildren();
  if (prompt.type === "NoPrompt") {
    if (hadFocus) onAnswered();
    return;
  }

  const close = () => {
    form.hidden = true;
    onAnswered();
  };
  /** @type {Answer} After a lost connection, the gateway shows an unanswered prompt again. */
  const answer = (message) => {
    close();
    send({ id: prompt.id, ...message });
  };
  const { title, body, okLabel, ok, cancel } = questionFor(prompt, answer, (chosen) => {
    close();
    sendFiles(prompt.id, chosen, upload);
  });

  for (const part of form.children) part.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
  setText("prompt-ok", okLabel ?? "OK");
  byId("prompt-title").textContent = title;
  byId("prompt-body").append(...body);
  byId("prompt-ok").hidden = !ok;
  byId("prompt-cancel").hidden = !cancel;
  byId("prompt-cancel").onclick = () => cancel?.();
  form.onsubmit = (event) => {
    event.preventDefault();
    ok?.();
  };
  form.onkeydown = ({ key }) => {
    if (key === "Escape") (cancel ?? ok)?.();
  };
  const first = form.querySelector("input, [aria-current=true]");
  (first instanceof HTMLElement ? first : byId(cancel ? "prompt-cancel" : "prompt-ok")).focus();
}

/**
 * @param {Exclude<Prompt, {type: "NoPrompt"}>} prompt
 * @param {Answer} answer
 * @param {(files: File[]) => void} onFiles
 * @returns {Question}
 */
function questionFor(prompt, answer, onFiles) {
  switch (prompt.type) {
    case "Dialog":
      return dialog(prompt, answer);
    case "Choice":
      return choice(prompt, answer);
    case "Picker":
      return picker(prompt, answer);
    case "Resend":
      return resend(answer);
    case "SignIn":
      return signIn(prompt, answer);
    case "FileChooser":
      return files(prompt, answer, onFiles);
  }
}

/**
 * @param {Prompt & {type: "Dialog"}} prompt
 * @param {Answer} answer
 * @returns {Question}
 */
function dialog({ kind, message, defaultText }, answer) {
  const input = make("input", { value: defaultText, ariaLabel: "Your answer" });
  const reply = (/** @type {boolean} */ accept) => () =>
    answer({ type: "answer", accept, text: input.value });
  return {
    title: kind === "beforeunload" ? "Leave this page?" : "The page says",
    body: [make("p", {}, message), ...(kind === "prompt" ? [input] : [])],
    ok: reply(true),
    cancel: kind === "alert" ? undefined : reply(false),
  };
}

/**
 * @param {Prompt & {type: "Choice"}} prompt
 * @param {Answer} answer
 * @returns {Question}
 */
function choice({ label, options }, answer) {
  const choose = (/** @type {number} */ index) => () => answer({ type: "choose", index });
  return {
    title: label || "Choose one",
    body: runsOf([...options.entries()], ([, { group }]) => group).flatMap((run) => {
      /** @type {HTMLElement[]} */
      const buttons = run.map(([index, { label, selected, disabled }]) =>
        make(
          "button",
          { type: "button", disabled, ariaCurrent: String(selected), onclick: choose(index) },
          label,
        ),
      );
      const [, { group }] = run[0];
      return group ? [make("fieldset", {}, make("legend", {}, group), ...buttons)] : buttons;
    }),
    cancel: choose(-1),
  };
}

/**
 * @param {Prompt & {type: "Picker"}} prompt
 * @param {Answer} answer
 * @returns {Question}
 */
function picker({ field: { label, type, value, limits } }, answer) {
  const title = label || "Choose a value";
  const input = limit(make("input", { type, value, ariaLabel: title }), limits);
  return {
    title,
    body: [input],
    ok: () => answer({ type: "answer", accept: true, text: input.value }),
    cancel: () => answer({ type: "answer", accept: false, text: "" }),
  };
}

/**
 * @param {Answer} answer
 * @returns {Question}
 */
function resend(answer) {
  const risk = "Loading this page again repeats whatever its form did, such as a payment.";
  return {
    title: "Send the form again?",
    body: [make("p", {}, risk)],
    okLabel: "Send again",
    ok: () => answer({ type: "answer", accept: true, text: "" }),
    cancel: () => answer({ type: "answer", accept: false, text: "" }),
  };
}

/**
 * @param {Prompt & {type: "SignIn"}} prompt
 * @param {Answer} answer
 * @returns {Question}
 */
function signIn({ origin, refused }, answer) {
  const username = make("input", { autocomplete: "username", autocapitalize: "off" });
  const password = make("input", { autocomplete: "current-password", type: "password" });
  return {
    title: `Sign in to ${origin}`,
    body: [
      ...(refused ? [make("p", { className: "caution" }, "The site did not accept that.")] : []),
      make("label", {}, "Username", username),
      make("label", {}, "Password", password),
    ],
    okLabel: "Sign in",
    ok() {
      answer({ type: "signIn", username: username.value, password: password.value });
      password.value = "";
    },
    cancel: () => answer({ type: "answer", accept: false, text: "" }),
  };
}

/**
 * @param {Prompt & {type: "FileChooser"}} prompt
 * @param {Answer} answer
 * @param {(files: File[]) => void} onFiles
 * @returns {Question}
 */
function files({ multiple, accept }, answer, onFiles) {
  const input = make("input", { type: "file", multiple, accept, ariaLabel: "File" });
  input.onchange = () => {
    const chosen = [...(input.files ?? [])];
    if (chosen.length > MAX_FILES || sizeOf(chosen) > MAX_MEGABYTES * 2 ** 20) {
      notify(`Choose at most ${MAX_FILES} files, of ${MAX_MEGABYTES} MB in all.`);
      input.value = "";
    } else {
      onFiles(chosen);
    }
  };
  return {
    title: "The page asks for a file",
    body: [input],
    cancel: () => answer({ type: "upload" }),
  };
}

/**
 * @param {string} id
 * @param {File[]} chosen
 * @param {Outgoing["upload"]} upload
 */
async function sendFiles(id, chosen, upload) {
  const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
  Object.assign(progress, { max: sizeOf(chosen) || 1, value: 0 });
  setText("sending-text", `Sending ${chosen.length === 1 ? chosen[0].name : "your files"}`);
  byId("sending").hidden = false;
  try {
    if (!(await upload(id, chosen, (bytes) => (progress.value = bytes)))) {
      notify("The connection was lost before the file arrived. Choose it again.");
    }
  } catch {
    notify("That file cannot be read, so nothing was sent. Choose it again.");
    byId("prompt").hidden = false;
  }
  byId("sending").hidden = true;
}

/** @param {File[]} chosen */
function sizeOf(chosen) {
  return chosen.reduce((sum, { size }) => sum + size, 0);
}

/**
 * Puts what the page copied on this device's clipboard. Some browsers want a press for that.
 * @param {string} text
 */
export async function offerCopy(text) {
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    notify("Copied to your clipboard.");
  };
  await copy().catch(() => {
    const refused = () => notify("Your browser did not let this page copy.");
    notify("The page wants to copy some text. ");
    byId("notice").append(make("button", { onclick: () => copy().catch(refused) }, "Copy"));
  });
}
