import { authority } from "../policy/sites.ts";
import type { Task } from "./state.ts";

let routed: Task | undefined;
/** The script in force; undefined until this worker has set or cleared it once. */
let applied: string | undefined;
/** Requests given the password already. A second challenge means that it was refused. */
const answered = new Set<string>();

/** Throws if routing through the relay would override a proxy that the person depends on. */
export async function checkProxyIsFree(): Promise<void> {
  const { levelOfControl, value } = await chrome.proxy.settings.get({});
  const unset = value.mode === "direct" || value.mode === "system";
  if (levelOfControl !== "controllable_by_this_extension" || !unset) {
    throw new Error("This browser's proxy is set by a policy or another extension. Decline.");
  }
}

/**
 * Makes Chrome's proxy setting follow the tasks: in force while one has a route, and otherwise
 * cleared, which restores what was there. Chrome keeps the setting across a crash or restart, so
 * each new worker sets or clears it afresh.
 */
export async function applyProxy(tasks: Task[]): Promise<void> {
  routed = tasks.find((task) => task.route);
  const data = routed?.route ? pacScript(routed.request.origins, routed.route.address) : "";
  if (data === applied) return;
  const challenges = chrome.webRequest.onAuthRequired;
  challenges.removeListener(authenticate);
  answered.clear();
  if (data) {
    // Not at start-up: Chrome ignores the listener of an extension with no host permission.
    challenges.addListener(authenticate, { urls: ["<all_urls>"] }, ["asyncBlocking"]);
    await chrome.proxy.settings.set({
      value: { mode: "pac_script", pacScript: { data, mandatory: true } },
    });
  } else {
    await chrome.proxy.settings.clear({});
  }
  applied = data;
}

/** A proxy script that sends just these origins' hosts and ports through the proxy. */
export function pacScript(origins: string[], address: string): string {
  const literals = [origins.map(authority), `PROXY ${authority(address)}`];
  const [targets, proxy] = literals.map((literal) => JSON.stringify(literal));
  return `function FindProxyForURL(url) {
    return (${choose})(url, ${targets}, ${proxy});
  }`;
}

/** Runs in Chrome's proxy resolver, which has no `URL` and sees nothing outside this function. */
function choose(url: string, targets: string[], proxy: string): string {
  const [, scheme, host, port] = /^(\w+):\/\/(\[.*?\]|[^/:]+)(?::(\d+))?/.exec(url) ?? [];
  const usual = scheme === "https" || scheme === "wss" ? 443 : 80;
  return targets.includes(`${host}:${port ?? usual}`) ? proxy : "DIRECT";
}

function authenticate(
  { isProxy, challenger, requestId }: chrome.webRequest.OnAuthRequiredDetails,
  reply?: (response: chrome.webRequest.BlockingResponse) => void,
): undefined {
  const asker = `${challenger.host}:${challenger.port}`;
  if (!isProxy || !routed?.route || asker !== authority(routed.route.address)) {
    reply?.({});
  } else if (answered.has(requestId)) {
    reply?.({ cancel: true });
  } else {
    answered.add(requestId);
    reply?.({ authCredentials: { username: routed.pairing, password: routed.route.password } });
  }
}
