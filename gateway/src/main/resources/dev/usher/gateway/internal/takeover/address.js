import { byId } from "./dom.js";
import { showDoor } from "./standing.js";

const LOOPBACK = /^(([^.]+\.)*localhost|127(\.\d+){3}|\[::1\])$/;

/** The link's token, without the punctuation that a chat app may have joined to it. */
export const token = location.hash.slice(1).replace(/(%3E|%22|[^\da-f])+$/i, "");

export const isWhole = /^[\da-f]{64}$/.test(token);

/**
 * The gateway's socket opens only for a page at its public URL. If this page is under another
 * name, it goes there when both are this machine's, and otherwise offers the link.
 * @returns {Promise<boolean>} whether it is under another name
 */
export async function leadHome() {
  const answer = await fetch(new URL("home", import.meta.url)).catch(() => null);
  const home = answer?.ok ? new URL(await answer.text()) : location;
  if (home.origin === location.origin) return false;
  const link = `${home.href}#${token}`;
  showDoor("elsewhere");
  Object.assign(byId("door-link"), { href: link, textContent: home.origin, hidden: false });
  if (LOOPBACK.test(home.hostname) && LOOPBACK.test(location.hostname)) location.replace(link);
  return true;
}
