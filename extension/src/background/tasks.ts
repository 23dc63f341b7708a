// What the person does with a request.
import { asksForLogin } from "../export/asks-for-login.ts";
import { type Bundle, isEmpty } from "../export/bundle.ts";
import { capture } from "../export/capture.ts";
import { isDenied } from "../policy/denylist.ts";
import { hostPermissions } from "../policy/sites.ts";
import { originOf, type Route } from "../protocol/messages.ts";
import { send } from "./mail.ts";
import { applyProxy, checkProxyIsFree } from "./proxy.ts";
import { approve } from "./relay.ts";
import {
  findAgent,
  findTask,
  isOpen,
  moveTask,
  recordShare,
  type State,
  type Task,
} from "./state.ts";
import { read, update } from "./storage.ts";
import { closeLogin, openLogin, type Screen, showPanel } from "./windows.ts";

export const show = (pairing: string, id: string) =>
  update(async (state) => {
    const task = findTask(state, pairing, id);
    if (task) await showPanel(task);
  });

export async function start(pairing: string, id: string, screen: Screen): Promise<void> {
  const route = await routeFor(await read(), pairing, id);
  await update(async (state) => {
    const { task } = await shareable(state, pairing, id, "waiting");
    if (route) await checkOnlyRoute(state);
    task.stage = "started";
    task.route = route;
    try {
      // Before the first request to the site, or that one would come from the wrong address.
      await applyProxy(state.tasks);
      task.tab = await openLogin(task, screen);
    } catch (error) {
      await applyProxy((await read()).tasks);
      throw error;
    }
  });
}

/** Sends the login. False, with nothing sent, if the site still asks for one and `anyway` is not set. */
export async function done(pairing: string, id: string, anyway: boolean): Promise<boolean> {
  const before = await read();
  const { tab, request } = (await shareable(before, pairing, id, "started")).task;
  if (tab === undefined) throw new Error("The login window did not open. Decline.");
  if (!anyway && (await seemsLoggedOut(tab, request.origins))) return false;
  const { bundle, leftOut } = await capture(tab, request.origins, before.denylist);
  if (isEmpty(bundle)) {
    throw new Error(["There is no login to share yet. Log in first.", ...leftOut].join(" "));
  }
  await update(async (state) => {
    // Again: the agent may have been revoked, or the request withdrawn, while the site was read.
    const { agent, task } = await shareable(state, pairing, id, "started");
    const login = { type: "login", request: id, bundle, leftOut, proxy: task.route } as const;
    if (!(await send(agent, login, Date.now()))) {
      bundle.origins_storage.forEach((storage) => (storage.indexedDB = []));
      leftOut.push("The sites' databases: they are too large.");
      if (!(await send(agent, login, Date.now()))) {
        throw new Error("These sites store more than 6 MB, which is too much to share.");
      }
    }
    moveTask(task, "shared");
    task.summary = summarize(bundle);
    task.leftOut = leftOut;
    recordShare(state, task, Date.now());
  });
  await closeLogin(tab);
  return true;
}

/** A tab that is away from the approved sites is most likely still at their identity provider. */
async function seemsLoggedOut(tabId: number, origins: string[]): Promise<boolean> {
  const { url = "" } = await chrome.tabs.get(tabId);
  if (!origins.includes(originOf(url))) return true;
  const frames = await chrome.scripting
    .executeScript({ target: { tabId }, func: asksForLogin, injectImmediately: true })
    .catch(() => []);
  return frames[0]?.result === true;
}

export async function decline(pairing: string, id: string): Promise<void> {
  const tab = await update(async (state) => {
    const agent = findAgent(state, pairing);
    const task = findTask(state, pairing, id);
    if (!agent || !task || !isOpen(task)) return undefined;
    const opened = task.tab;
    await send(agent, { type: "decline", request: id, reason: "person" }, Date.now());
    moveTask(task, "declined");
    return opened;
  });
  await closeLogin(tab);
}

/** The task and its agent, if nothing now stands against sharing. */
async function shareable(state: State, pairing: string, id: string, stage: Task["stage"]) {
  const agent = findAgent(state, pairing);
  const task = findTask(state, pairing, id);
  if (!agent || task?.stage !== stage || task.request.expiresAt <= Date.now()) {
    throw new Error("This request is no longer open.");
  }
  const { origins } = task.request;
  const denied = origins.find((origin) => isDenied(origin, state.denylist));
  if (denied) throw new Error(`${denied} is on your never-share list.`);
  if (!(await chrome.permissions.contains({ origins: hostPermissions(origins) }))) {
    throw new Error("Usher cannot share a login without access to these sites.");
  }
  return { agent, task };
}

async function routeFor(state: State, pairing: string, id: string): Promise<Route | undefined> {
  const { agent, task } = await shareable(state, pairing, id, "waiting");
  if (!task.request.proxy) return undefined;
  await checkOnlyRoute(state);
  const password = agent.proxyPassword;
  return { address: await approve(agent, password, task.request.origins), password };
}

async function checkOnlyRoute(state: State): Promise<void> {
  if (state.tasks.some((task) => task.route)) {
    throw new Error("Another login is using a proxy. Finish or decline that one first.");
  }
  await checkProxyIsFree();
}

function summarize({ cookies, origins_storage: storage }: Bundle): string {
  const counts = {
    cookie: cookies.length,
    "stored item": storage.flatMap((s) => [...s.localStorage, ...s.sessionStorage]).length,
    database: storage.flatMap((s) => s.indexedDB).length,
  };
  const parts = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${count} ${noun}${count === 1 ? "" : "s"}`);
  return new Intl.ListFormat("en").format(parts);
}
