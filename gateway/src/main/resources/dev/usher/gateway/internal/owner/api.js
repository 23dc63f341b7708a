const KEY = "usher-owner-key";
const PATIENCE_MS = 60_000;

/** The gateway said no, in words for the owner, or did not answer. */
export class Refusal extends Error {
  /**
   * @param {number} status 0 if there was no answer
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * A sign-in is a cookie and a key together. A browser sends a cookie to every port of a host, but
 * keeps the key to this origin.
 * @param {string} passcode
 */
export async function signIn(passcode) {
  localStorage.setItem(KEY, (await call("sign-in", { passcode })).key);
}

export async function signOut() {
  await call("sign-out");
  localStorage.removeItem(KEY);
}

/**
 * @param {string} action
 * @param {object} [body]
 * @param {number} [patience] in milliseconds
 */
export async function call(action, body = {}, patience = PATIENCE_MS) {
  const response = await fetch(new URL(`api/${action}`, import.meta.url), {
    method: "POST",
    headers: { "Content-Type": "application/json", "Usher-Key": localStorage.getItem(KEY) ?? "" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Refusal(response?.status ?? 0, answer?.message ?? "Usher did not answer.");
}
