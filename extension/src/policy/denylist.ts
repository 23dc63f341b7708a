/** Logins that open far more than one task needs. The person may edit the list. */
export const DEFAULT_DENYLIST = [
  // Identity providers
  "accounts.google.com",
  "myaccount.google.com",
  "login.microsoftonline.com",
  "login.microsoft.com",
  "login.live.com",
  "account.apple.com",
  "appleid.apple.com",
  "idmsa.apple.com",
  "signin.aws.amazon.com",
  "id.atlassian.com",
  "okta.com",
  "auth0.com",
  "onelogin.com",
  // Password managers
  "1password.com",
  "bitwarden.com",
  "lastpass.com",
  // Payments
  "pay.google.com",
  "paypal.com",
  "stripe.com",
  "venmo.com",
  "wise.com",
];

const within = (host: string, domain: string) => host === domain || host.endsWith(`.${domain}`);

/** Whether an entry names the origin's host or a domain above it. */
export function isDenied(origin: string, denylist: string[]): boolean {
  const host = new URL(origin).hostname;
  return denylist.some((entry) => within(host, entry));
}

/**
 * Whether the browser would send the cookie to a listed host. A cookie for `.example.com` reaches
 * `login.example.com` as well as `docs.example.com`, so asking for the second must not yield it.
 */
export function reachesDenied(
  cookie: { domain: string; hostOnly: boolean },
  denylist: string[],
): boolean {
  const domain = cookie.domain.replace(/^\./, "");
  return denylist.some(
    (entry) => within(domain, entry) || (!cookie.hostOnly && within(entry, domain)),
  );
}

/** Reads one entry a line. A pasted URL, capitals and a leading `*.` all mean the plain host. */
export function parseDenylist(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  return [...new Set(lines.filter(Boolean).map(parseEntry))];
}

function parseEntry(line: string): string {
  const url = `http://${line.replace(/^https?:\/\//i, "").replace(/^\*?\./, "")}`;
  const host = URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, "") : "";
  if (!/^([a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])$/.test(host)) {
    throw new Error(`“${line}” is not a host name. Write one a line, such as bank.example.`);
  }
  return host;
}
