/** A shared login, in the form that `usher open --state` also reads. */
export interface Bundle {
  version: 1;
  origins: string[];
  cookies: BundledCookie[];
  origins_storage: OriginStorage[];
  env: {
    userAgent: string;
    acceptLanguage: string;
    timezone: string;
    viewport?: { w: number; h: number };
  };
}

export interface BundledCookie {
  name: string;
  value: string;
  /** With a leading dot if subdomains get it too. */
  domain: string;
  path: string;
  /** Seconds since 1970, or -1 if it ends with the browser. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite: "Strict" | "Lax" | "None";
  partitionKey?: string;
  _crHasCrossSiteAncestor?: boolean;
}

export interface OriginStorage {
  origin: string;
  localStorage: { name: string; value: string }[];
  sessionStorage: { name: string; value: string }[];
  /** In the form of Playwright's storage state. */
  indexedDB: { name: string; version: number; stores: object[] }[];
}

export function isEmpty({ cookies, origins_storage }: Bundle): boolean {
  const items = origins_storage.flatMap((s) => [s.localStorage, s.sessionStorage, s.indexedDB]);
  return cookies.length === 0 && items.flat().length === 0;
}
