import { getDomain } from "tldts";

/** The registrable domain of a host, or the host if it has none, such as an address. */
const siteDomain = (host: string) => getDomain(host, { allowPrivateDomains: true }) ?? host;

/** The scheme and registrable domain, by which Chrome partitions cookies. */
export function siteOf(origin: string): string {
  const { protocol, hostname } = new URL(origin);
  return `${protocol}//${siteDomain(hostname)}`;
}

/** The host and each domain above it that may hold cookies for it. */
export function cookieDomains(origin: string): string[] {
  const labels = new URL(origin).hostname.split(".");
  const above = labels.length - siteDomain(labels.join(".")).split(".").length;
  return Array.from({ length: above + 1 }, (_, skipped) => labels.slice(skipped).join("."));
}

/**
 * The host permissions that reading these origins' login takes. Chrome files a cookie under its own
 * domain, and under http unless it is `Secure`, so parent domains and both schemes are needed.
 */
export function hostPermissions(origins: string[]): string[] {
  return [...new Set(origins.flatMap(cookieDomains))].map((domain) => `*://${domain}/*`);
}

/** `host:port`, with the default port written out. */
export function authority(origin: string): string {
  const { protocol, hostname, port } = new URL(origin);
  return `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
}

/** The hosts that are likely to have other apps on other ports, which get the same cookies. */
export function hostsWithOtherApps(origins: string[]): string[] {
  const urls = origins.map((origin) => new URL(origin));
  const crowded = urls.filter(({ port, hostname }) => port || !getDomain(hostname));
  return [...new Set(crowded.map(({ hostname }) => hostname))];
}

/** Whether Chrome counts it as secure: https, or http on this computer. */
export function isSecure(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  const local = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  return protocol === "https:" || (protocol === "http:" && local);
}
