import { reachesDenied } from "../policy/denylist.ts";
import { isSecure, siteOf } from "../policy/sites.ts";
import type { BundledCookie } from "./bundle.ts";

type Cookie = chrome.cookies.Cookie;

const SAME_SITE = {
  strict: "Strict",
  lax: "Lax",
  unspecified: "Lax",
  no_restriction: "None",
} as const;

/** Picks, from all the cookies that the extension may read, those that the person approved. */
export function selectCookies(
  jar: Cookie[],
  origins: string[],
  denylist: string[],
): { cookies: BundledCookie[]; leftOut: string[] } {
  const inScope = jar.filter((c) => isSentTo(c, origins) && isUsedUnder(c, origins));
  const withheld = inScope.filter((cookie) => reachesDenied(cookie, denylist));
  return {
    cookies: inScope.filter((cookie) => !withheld.includes(cookie)).map(bundled),
    leftOut: [...new Set(withheld.map((cookie) => cookie.domain))].map(
      (domain) => `Cookies for ${domain}: they also reach a site on the never-share list.`,
    ),
  };
}

function isSentTo({ domain, hostOnly, secure }: Cookie, origins: string[]): boolean {
  return origins
    .filter((origin) => !secure || isSecure(origin))
    .map((origin) => new URL(origin).hostname)
    .some((host) =>
      hostOnly ? host === domain : `.${host}`.endsWith(domain.replace(/^\.?/, ".")),
    );
}

/** A cookie in another site's partition is the person's session on that other site. */
function isUsedUnder({ partitionKey }: Cookie, origins: string[]): boolean {
  const site = partitionKey?.topLevelSite;
  return site === undefined || origins.some((origin) => siteOf(origin) === site);
}

function bundled(cookie: Cookie): BundledCookie {
  const { name, value, domain, path, httpOnly, secure, partitionKey } = cookie;
  return {
    name,
    value,
    domain,
    path,
    expires: cookie.expirationDate ?? -1,
    httpOnly,
    secure,
    sameSite: SAME_SITE[cookie.sameSite],
    ...(partitionKey && {
      partitionKey: partitionKey.topLevelSite,
      _crHasCrossSiteAncestor: partitionKey.hasCrossSiteAncestor ?? false,
    }),
  };
}
