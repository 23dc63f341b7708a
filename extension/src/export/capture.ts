import { originOf } from "../protocol/messages.ts";
import type { Bundle, OriginStorage } from "./bundle.ts";
import { selectCookies } from "./cookies.ts";
import { readStorage, type StorageReading } from "./read-storage.ts";

/** Pages that put a tab on an origin, those least likely to run the app or redirect first. */
const QUIET_PATHS = ["/robots.txt", "/favicon.ico", "/"];
const LOAD_TIMEOUT_MS = 15_000;

export interface Capture {
  bundle: Bundle;
  leftOut: string[];
}

/**
 * Reads the login for these origins. Storage can be read only from a page of its origin, and
 * sessionStorage only in the tab that the person used, so that tab visits each origin in turn.
 */
export async function capture(
  tabId: number,
  origins: string[],
  denylist: string[],
): Promise<Capture> {
  const { url = "", width, height } = await chrome.tabs.get(tabId);
  const shown = originOf(url);
  const storage: OriginStorage[] = [];
  const leftOut: string[] = [];
  for (const origin of origins.toSorted((a, b) => Number(b === shown) - Number(a === shown))) {
    const reading = (await read(tabId, origin)) ?? (await visitAndRead(tabId, origin));
    if (reading) storage.push(reading.storage);
    leftOut.push(...(reading?.leftOut ?? [`Storage of ${origin}: no page of it would load.`]));
  }
  // An empty partition key asks for partitioned and unpartitioned cookies alike.
  const jar = selectCookies(await chrome.cookies.getAll({ partitionKey: {} }), origins, denylist);
  const env = {
    userAgent: navigator.userAgent,
    acceptLanguage: navigator.languages.join(","),
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    ...(width && height ? { viewport: { w: width, h: height } } : {}),
  };
  return {
    bundle: { version: 1, origins, cookies: jar.cookies, origins_storage: storage, env },
    leftOut: [...jar.leftOut, ...leftOut],
  };
}

/** Nothing, if the tab shows another origin or an error page. */
async function read(tabId: number, origin: string): Promise<StorageReading | undefined> {
  const frames = await chrome.scripting
    .executeScript({
      target: { tabId },
      func: readStorage,
      args: [origin],
      injectImmediately: true,
    })
    .catch(() => []);
  const json = frames[0]?.result;
  return json ? JSON.parse(json) : undefined;
}

async function visitAndRead(tabId: number, origin: string): Promise<StorageReading | undefined> {
  for (const path of QUIET_PATHS) {
    await visit(tabId, origin + path);
    const reading = await read(tabId, origin);
    if (reading) return reading;
  }
  return undefined;
}

async function visit(tabId: number, url: string): Promise<void> {
  const deadline = Date.now() + LOAD_TIMEOUT_MS;
  await chrome.tabs.update(tabId, { url });
  do {
    await new Promise((resolve) => setTimeout(resolve, 100));
  } while ((await chrome.tabs.get(tabId)).status !== "complete" && Date.now() < deadline);
}
