import { byId, make, notify } from "./dom.js";

/** @import { Prompt, Send } from "./messages" */
/** @typedef {{title: string, body: HTMLElement[], ok?: () => void, cancel?: () => void}} Question */

// The gateway's Uploads enforces the same limits.
const MAX_FILES = 20;
const MAX_MEGABYTES = 20;
const CHUNK_BYTES = 128 * 1024;

/**
 * Shows what the picture cannot: a dialog, a select's list or a file chooser.
 * @param {Prompt} prompt
 * @param {Send} send
 * @param {() => void} onAnswered
 */
export function showPrompt(prompt, send, onAnswered) {
  const form = byId("prompt");
  form.hidden = prompt.type === "NoPrompt";
  byId("prompt-body").replaceChildren();
  if (prompt.type === "NoPrompt") return;

  /** @type {Send} */
  const answer = (message) => {
    form.hidden = true;
    send({ id: prompt.id, ...message });
    onAnswered();
  };
  const { title, body, ok, cancel } =
    prompt.type === "Dialog"
      ? dialog(prompt, answer)
      : prompt.type === "Choice"
        ? choice(prompt, answer)
        : files(prompt, answer, send);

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
 * @param {Prompt & {type: "Dialog"}} prompt
 * @param {Send} answer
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
 * @param {Send} answer
 * @returns {Question}
 */
function choice({ label, options }, answer) {
  const choose = (/** @type {number} */ index) => () => answer({ type: "choose", index });
  return {
    title: label || "Choose one",
    body: options.map(({ label, selected, disabled }, index) =>
      make(
        "button",
        { type: "button", disabled, ariaCurrent: String(selected), onclick: choose(index) },
        label,
      ),
    ),
    cancel: choose(-1),
  };
}

/**
 * @param {Prompt & {type: "FileChooser"}} prompt
 * @param {Send} answer
 * @param {Send} send
 * @returns {Question}
 */
function files({ multiple, accept }, answer, send) {
  const input = make("input", { type: "file", multiple, accept, ariaLabel: "File" });
  input.onchange = async () => {
    const chosen = [...(input.files ?? [])];
    if (
      chosen.length > MAX_FILES ||
      chosen.reduce((sum, { size }) => sum + size, 0) > MAX_MEGABYTES * 2 ** 20
    ) {
      notify(`Choose at most ${MAX_FILES} files, of ${MAX_MEGABYTES} MB in all.`);
      return;
    }
    const contents = await Promise.all(chosen.map((file) => file.arrayBuffer()));
    chosen.forEach(({ name, type, size }, index) => {
      send({ type: "file", name, mimeType: type || "application/octet-stream" });
      for (let at = 0; at < size; at += CHUNK_BYTES)
        send(contents[index].slice(at, at + CHUNK_BYTES));
    });
    answer({ type: "upload" });
  };
  return {
    title: "The page asks for a file",
    body: [input],
    cancel: () => answer({ type: "upload" }),
  };
}
