import { hostPermissions } from "../policy/sites.ts";
import { flush } from "./outbox.ts";
import { applyProxy } from "./proxy.ts";
import { keepConnected } from "./sockets.ts";
import { isOpen, moveTask, type State, type Task } from "./state.ts";
import { inspect, update } from "./storage.ts";
import { showPanel } from "./windows.ts";

const KEPT_FINISHED_TASKS = 20;
const ALARM = "settle";

/**
 * Makes the browser match the saved state. It runs after every change, whenever the worker starts,
 * and on an alarm, so nothing depends on a clean-up step that a crash could skip.
 */
export async function settle(): Promise<void> {
  const due = await inspect(async (state) => {
    await applyProxy(state.tasks);
    keepConnected(state.agents, () => void settle());
    flush(state);
    await dropSpareAccess(state.tasks);
    await keepAlarm(state.agents.length + state.farewells.length > 0);
    const open = state.tasks.filter(isOpen);
    await chrome.action.setBadgeText({ text: open.length > 0 ? String(open.length) : "" });
    return open.some((task) => !task.announced || task.request.expiresAt <= Date.now());
  });
  if (due) await update(advance);
  // It fails when no page is open to hear it.
  await chrome.runtime.sendMessage("changed").catch(() => undefined);
}

/** Window and tab ids mean nothing after the browser restarts, so logins begin again. */
export async function recoverFromRestart(state: State): Promise<void> {
  const { running } = await chrome.storage.session.get("running");
  if (running) return;
  for (const task of state.tasks) {
    delete task.panel;
    if (!isOpen(task)) continue;
    moveTask(task, "waiting");
    task.announced = false;
  }
  await chrome.storage.session.set({ running: true });
}

/** Closing the login or its panel abandons the attempt. The request can be started again. */
export async function abandon(closed: (task: Task) => boolean): Promise<void> {
  const isAbandoned = (task: Task) => task.stage === "started" && closed(task);
  if (!(await inspect((state) => state.tasks.some(isAbandoned)))) return;
  await update((state) => state.tasks.filter(isAbandoned).forEach((t) => moveTask(t, "waiting")));
}

async function advance(state: State): Promise<void> {
  for (const task of state.tasks.filter(isOpen)) {
    if (task.request.expiresAt <= Date.now()) moveTask(task, "expired");
    else if (!task.announced) await showPanel(task);
  }
  const old = state.tasks.filter((task) => !isOpen(task)).slice(0, -KEPT_FINISHED_TASKS);
  state.tasks = state.tasks.filter((task) => !old.includes(task));
}

/** The extension can read a site only while a request for it is open. */
async function dropSpareAccess(tasks: Task[]): Promise<void> {
  const needed = hostPermissions(tasks.filter(isOpen).flatMap((task) => task.request.origins));
  const { origins: held = [] } = await chrome.permissions.getAll();
  const spare = held.filter((pattern) => !needed.includes(pattern));
  if (spare.length > 0) await chrome.permissions.remove({ origins: spare });
}

/** The alarm wakes a worker that Chrome has stopped, which then reconnects. */
async function keepAlarm(wanted: boolean): Promise<void> {
  const exists = Boolean(await chrome.alarms.get(ALARM));
  if (wanted && !exists) await chrome.alarms.create(ALARM, { periodInMinutes: 0.5 });
  if (!wanted && exists) await chrome.alarms.clear(ALARM);
}
