import { byId } from "../takeover/dom.js";

/** @import { Login, Overview, State, Surface } from "./overview" */

/** @type {Record<State, { label: string, actions: string[], blank: string }>} */
const STATES = {
  agent: {
    label: "Agent in control",
    actions: ["watch", "take-over", "close"],
    blank: "No picture yet",
  },
  waiting: {
    label: "Waiting for you",
    actions: ["take-over", "watch", "hand-back", "close"],
    blank: "No picture yet",
  },
  human: {
    label: "A person is in control",
    actions: ["take-over", "hand-back", "close"],
    blank: "Hidden while a person has control",
  },
  interrupted: {
    label: "The person has left",
    actions: ["take-over", "hand-back", "close"],
    blank: "Hidden until it is handed back",
  },
  stopped: { label: "Stopped", actions: ["start"], blank: "Not running" },
};

const relativeTime = new Intl.RelativeTimeFormat("en");

/** @param {Surface} surface */
const nameOf = ({ desktop, id }) => (desktop ? `Desktop of ${id}` : id);

/** @param {string | undefined} state */
export const hasPicture = (state) => state === "agent" || state === "waiting";

/** @param {Surface} surface */
const needsAPerson = ({ state }) => state === "waiting" || state === "interrupted";

/** @param {Overview} overview */
export function showOverview({ now, surfaces, shares, logins }) {
  const waiting = surfaces.filter(needsAPerson);
  const rest = surfaces.filter((surface) => !needsAPerson(surface));
  const count = waiting.length + shares.length;
  document.title = count > 0 ? `(${count}) Waiting for you · Usher` : "Usher";
  byId("none-waiting").hidden = count > 0;
  byId("none-live").hidden = surfaces.length > 0;
  byId("live-section").hidden = rest.length === 0 && waiting.length > 0;
  byId("no-logins").hidden = logins.length > 0;

  fillList("waiting", "surface", waiting, (row, surface) => showSurface(row, surface, now));
  fillList("live", "surface", rest, (row, surface) => showSurface(row, surface, now));
  fillList("shares", "share", shares, (row, { origins, expiresAt }) =>
    fill(row, {
      sites: `A login for ${origins.join(", ")}`,
      detail: `Answer in the Usher extension of your own Chrome. Expires ${when(expiresAt, now)}.`,
    }),
  );
  fillList("logins", "login", logins, (row, login) => showLogin(row, login, now));
}

/** @param {Login} login */
export const nameOfLogin = ({ user, site = "an unnamed site" }) =>
  user ? `${user} at ${site}` : site;

/**
 * @param {HTMLElement} row
 * @param {Login} login
 * @param {number} now
 */
function showLogin(row, login, now) {
  const { remembered, caller = "every agent", env, expiresAt } = login;
  const details = [
    remembered ? `Made by a person, for ${caller}` : env,
    `${expiresAt > now ? "ends" : "ended"} ${when(expiresAt, now)}`,
  ];
  fill(row, { name: nameOfLogin(login), detail: details.filter(Boolean).join(" · ") });
}

/**
 * @param {HTMLElement} row
 * @param {Surface} surface
 * @param {number} now
 */
function showSurface(row, surface, now) {
  const { state, desktop, account, owner, worker, since, expiresAt } = surface;
  const { label, actions, blank } = STATES[state];
  row.dataset.state = state;
  const details = [
    state === "waiting" && expiresAt && `Expires ${when(expiresAt, now)}`,
    account,
    owner && `for ${owner}`,
    !desktop && `opened ${when(since, now)}`,
    `on ${worker}`,
  ];
  fill(row, {
    name: nameOf(surface),
    state: label,
    blank,
    site: surface.site,
    brief: surface.brief,
    detail: details.filter(Boolean).join(" · "),
    close: desktop ? "Stop" : "Close",
  });
  for (const button of row.querySelectorAll("button")) {
    const action = button.dataset.action ?? "";
    button.hidden = !actions.includes(action);
    button.classList.toggle("primary", action === "take-over" && needsAPerson(surface));
  }
  if (!hasPicture(state)) showThumbnail(row, null);
}

/**
 * @param {HTMLElement} row
 * @param {{ tag: string, jpeg: string } | null} picture
 */
export function showThumbnail(row, picture) {
  const image = /** @type {HTMLImageElement} */ (row.querySelector("img"));
  image.hidden = !picture;
  row.dataset.tag = picture?.tag ?? "";
  if (picture) image.src = `data:image/jpeg;base64,${picture.jpeg}`;
  else image.removeAttribute("src");
}

/**
 * Keeps each item's row, so that a refresh takes neither the focus nor a click that is under way.
 * @template {{ key: string }} Item
 * @param {string} id
 * @param {string} template
 * @param {Item[]} items
 * @param {(row: HTMLElement, item: Item) => void} show
 */
function fillList(id, template, items, show) {
  const list = byId(id);
  const rows = /** @type {HTMLElement[]} */ ([...list.children]);
  for (const row of rows) {
    if (!items.some(({ key }) => key === row.dataset.key)) row.remove();
  }
  items.forEach((item, index) => {
    const row = rows.find(({ dataset }) => dataset.key === item.key) ?? stamp(template);
    row.dataset.key = item.key;
    show(row, item);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
}

/** @param {string} template */
function stamp(template) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId(template));
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

/**
 * @param {HTMLElement} row
 * @param {Record<string, string | undefined>} texts
 */
function fill(row, texts) {
  for (const element of row.querySelectorAll("[data-text]")) {
    const text = texts[element.getAttribute("data-text") ?? ""] ?? "";
    if (element.textContent !== text) element.textContent = text;
  }
}

/**
 * @param {number} time
 * @param {number} now
 */
function when(time, now) {
  const minutes = Math.trunc((time - now) / 60_000);
  if (minutes === 0) return time > now ? "within a minute" : "just now";
  const hours = Math.trunc(minutes / 60);
  if (Math.abs(hours) < 2) return relativeTime.format(minutes, "minute");
  if (Math.abs(hours) < 48) return relativeTime.format(hours, "hour");
  return relativeTime.format(Math.trunc(hours / 24), "day");
}
