import { byId, notify, setText } from "../takeover/dom.js";
import { call, Refusal, signIn, signOut } from "./api.js";
import { hasPicture, nameOfLogin, showOverview, showThumbnail } from "./lists.js";

/** @import { Overview, Surface } from "./overview" */

const REFRESH_MS = 2000;
const REFRESH_PATIENCE_MS = 10_000;
const THUMBNAIL_MS = 3000;
const MOST_THUMBNAILS = 12;
const SIGNED_OUT = 401;

/** @type {Overview} */
const NOTHING = { tenant: "", now: 0, surfaces: [], shares: [], logins: [] };
let shown = NOTHING;
let refreshes = 0;

async function refresh() {
  const turn = ++refreshes;
  /** @type {Overview | Refusal} */
  const answer = await call("overview", {}, REFRESH_PATIENCE_MS).catch((refusal) => refusal);
  if (turn !== refreshes) return;
  const failed = answer instanceof Refusal;
  byId("offline").hidden = !failed || answer.status === SIGNED_OUT;
  if (!failed) show(answer);
  else if (answer.status === SIGNED_OUT) show(NOTHING);
  else setText("offline", `${answer.message} What is shown may be out of date.`);
}

/** @param {Overview} overview */
function show(overview) {
  const signedIn = overview !== NOTHING;
  const asksAnew = !signedIn && byId("sign-in").hidden;
  shown = overview;
  showOverview(overview);
  setText("tenant", overview.tenant === "default" ? "" : overview.tenant);
  byId("sign-in").hidden = signedIn;
  byId("overview").hidden = byId("sign-out").hidden = !signedIn;
  if (asksAnew) byId("passcode").focus();
}

/** Each costs its worker a capture, so only those on the screen are asked for. */
async function refreshThumbnails() {
  const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".surface")])
    .filter((row) => {
      const { top, bottom } = row.getBoundingClientRect();
      return hasPicture(row.dataset.state) && bottom > 0 && top < innerHeight;
    })
    .slice(0, MOST_THUMBNAILS);
  if (document.hidden || rows.length === 0) return;
  const tags = Object.fromEntries(rows.map(({ dataset }) => [dataset.key, dataset.tag ?? ""]));
  const pictures = await call("thumbnails", tags).catch(() => ({}));
  for (const row of rows) {
    const picture = hasPicture(row.dataset.state) && pictures[row.dataset.key ?? ""];
    if (picture?.tag !== row.dataset.tag) showThumbnail(row, picture || null);
  }
}

/**
 * What is asked before an action that cannot be undone, or that takes something from a person.
 * @param {string} action
 * @param {Surface} surface
 * @returns {[title: string, text: string] | null}
 */
function questionFor(action, surface) {
  const name = surface.desktop ? `the desktop of ${surface.id}` : `“${surface.id}”`;
  const held = surface.state === "human" ? "A person is using it now. " : "";
  if (action === "hand-back") {
    return [
      `Give ${name} back to the agent?`,
      `${held}The agent will see whatever is on the screen, and is told that the step may be half done.`,
    ];
  }
  if (action === "close" && surface.desktop) {
    return [`Stop ${name}?`, `${held}Every program on it ends. Its browser's profile is kept.`];
  }
  if (action === "close") {
    return [`Close ${name}?`, `${held}Its tabs, and anything unsaved in them, are lost.`];
  }
  return held ? [`Take over ${name}?`, `${held}They will lose control.`] : null;
}

/**
 * @param {[title: string, text: string]} question
 * @param {string} yes
 */
function confirmed([title, text], yes) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  setText("question-title", title);
  setText("question-text", text);
  setText("question-yes", yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** @param {HTMLButtonElement} button */
async function act(button) {
  const action = button.dataset.action ?? "";
  const key = button.closest("li")?.dataset.key;
  const surface = shown.surfaces.find((each) => each.key === key);
  const login = shown.logins.find((each) => each.key === key);
  /** @type {[string, string] | null} */
  const question = surface
    ? questionFor(action, surface)
    : [
        `Forget the login of ${login && nameOfLogin(login)}?`,
        login?.remembered
          ? "No new session is given it. Open sessions stay logged in, and the site is not told."
          : "It leaves the store, and the site is not told. Open sessions stay logged in, and a running worker uses its own copy until that is due for renewal.",
      ];
  if (question && !(await confirmed(question, button.textContent ?? ""))) return;
  button.disabled = true;
  try {
    const { url } = await call(action, { key, handoff: surface?.handoff });
    if (url) return location.assign(url);
  } catch (refusal) {
    notify(/** @type {Refusal} */ (refusal).message);
  } finally {
    button.disabled = false;
  }
  await refresh();
}

/**
 * @param {() => Promise<void>} job
 * @param {number} pause
 */
async function repeat(job, pause) {
  await job();
  setTimeout(() => repeat(job, pause), pause);
}

// The second click of a double click would press whatever the first has put in its place.
addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (button && event.detail > 1) event.preventDefault();
    else if (button && button.dataset.action) void act(button);
  },
  { capture: true },
);

byId("sign-in").onsubmit = async (event) => {
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (byId("passcode"));
  const passcode = input.value;
  input.value = "";
  byId("refusal").hidden = true;
  try {
    await signIn(passcode);
    await refresh();
    if (shown === NOTHING)
      throw new Error("The sign-in was not kept. Allow cookies for this page.");
    await refreshThumbnails();
  } catch (refusal) {
    byId("refusal").hidden = false;
    setText("refusal", /** @type {Error} */ (refusal).message);
  }
};

byId("sign-out").onclick = () => signOut().then(refresh, (refusal) => notify(refusal.message));
document.addEventListener("visibilitychange", () => document.hidden || refresh());

await repeat(refresh, REFRESH_MS);
await repeat(refreshThumbnails, THUMBNAIL_MS);
