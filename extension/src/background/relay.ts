import * as z from "zod/mini";
import { isSecure } from "../policy/sites.ts";
import { Id, Key } from "../protocol/messages.ts";
import type { Parcel, RelayAccess } from "./state.ts";

const Claim = z.object({ pairing: Id, token: Key, commitment: Key });
// Strict, because it ends up in a proxy script.
const Proxy = z.object({
  address: z.string().check(z.regex(/^http:\/\/([a-z0-9.-]+|\[[0-9a-f:]+\]):\d{1,5}$/)),
});

/** The relay's words are never shown: it is not trusted to tell the person what to do. */
const REFUSALS: Record<number, string> = {
  401: "The relay no longer knows this agent. Revoke it and pair again.",
  403: "The relay's proxy may not reach these sites. Decline, and tell whoever runs the agent.",
  404: "That code is wrong, used or too old. Check it and the relay's address, or get a new code.",
  410: "The agent has ended this pairing.",
  429: "Too many attempts. Wait ten minutes and try again.",
  501: "This relay has no proxy. Decline, and tell whoever runs the agent.",
};

export class RelayError extends Error {
  /** The HTTP status, or 0 if there was no answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A relay's address as typed, without its trailing slash. With no scheme, it is http only on this computer. */
export function parseRelay(typed: string): string {
  const plain = `http://${typed.trim()}`;
  const scheme = URL.canParse(plain) && isSecure(plain) ? "http://" : "https://";
  const text = (typed.includes("://") ? "" : scheme) + typed.trim();
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !isSecure(text) || url.username || url.search || url.hash) {
    throw new Error("The relay's address starts with https:// (or http:// on this computer).");
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

export const socketUrl = (relay: string) => `${relay.replace(/^http/, "ws")}/share/v1/socket`;

export async function claim(relay: string, code: string) {
  return answer(Claim, await call({ relay }, "POST", "claims", JSON.stringify({ code })));
}

export async function post(access: RelayAccess, { id, body }: Parcel): Promise<void> {
  await call(access, "PUT", `messages/${id}`, body);
}

export async function revoke(access: RelayAccess): Promise<void> {
  await call(access, "DELETE", "pairing");
}

/** Lets the pairing's proxy reach these origins' hosts and ports, and returns its address. */
export async function approve(access: RelayAccess, password: string, origins: string[]) {
  const response = await call(access, "POST", "proxy", JSON.stringify({ password, origins }));
  return (await answer(Proxy, response)).address;
}

async function answer<T>(shape: z.ZodMiniType<T>, response: Response): Promise<T> {
  const parsed = shape.safeParse(await response.json().catch(() => null));
  if (!parsed.success) throw new RelayError(response.status, "That is not an Usher relay.");
  return parsed.data;
}

async function call(
  { relay, token }: { relay: string; token?: string },
  method: string,
  path: string,
  body?: string,
): Promise<Response> {
  const response = await fetch(`${relay}/share/v1/${path}`, {
    method,
    body,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    credentials: "omit",
    redirect: "error",
    signal: AbortSignal.timeout(120_000),
  }).catch(() => {
    throw new RelayError(0, `Cannot reach ${relay}. Check the address and your connection.`);
  });
  const { ok, status } = response;
  if (!ok) throw new RelayError(status, REFUSALS[status] ?? `The relay answered ${status}.`);
  return response;
}
