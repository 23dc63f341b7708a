import type { Task } from "./state.ts";

/** The part of the screen that windows may use. Only a page can see it. */
export interface Screen {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Chrome draws its permission prompt inside this window, and cuts it off in a narrower one. */
const REQUEST_WIDTH = 560;
const PANEL_WIDTH = 420;
const REQUEST_HEIGHT = 680;
const PANEL_HEIGHT = 560;

/** Brings the task's window to the front, opening it if need be. */
export async function showPanel(task: Task): Promise<void> {
  task.announced = true;
  if (task.panel !== undefined) {
    const shown = await chrome.windows.update(task.panel, { focused: true }).catch(() => undefined);
    if (shown) return;
  }
  const query = new URLSearchParams({ pairing: task.pairing, request: task.request.request });
  const url = `request.html?${query}`;
  const window = await chrome.windows.create({
    url,
    type: "popup",
    width: REQUEST_WIDTH,
    height: REQUEST_HEIGHT,
  });
  task.panel = window?.id;
}

/**
 * Opens the site, and floats the task's window beside it as the Done panel. A panel drawn inside
 * the page could be covered or faked by it, and would vanish on a redirect to another site.
 */
export async function openLogin(task: Task, screen: Screen): Promise<number | undefined> {
  const { left, top, height } = screen;
  const width = screen.width - PANEL_WIDTH;
  const { url } = task.request;
  // Some window managers refuse to place windows; the login works wherever they land.
  const login = await chrome.windows
    .create({ url, left, top, width, height })
    .catch(() => chrome.windows.create({ url }));
  if (task.panel !== undefined) {
    const beside = { left: left + width, top, width: PANEL_WIDTH, height: PANEL_HEIGHT };
    await chrome.windows.update(task.panel, beside).catch(() => undefined);
  }
  return login?.tabs?.[0]?.id;
}

export async function closeLogin(tab: number | undefined): Promise<void> {
  // The person may have closed it first.
  if (tab !== undefined) await chrome.tabs.remove(tab).catch(() => undefined);
}
