import * as z from "zod/mini";
import type { Bundle } from "../export/bundle.ts";

export const Id = z.string().check(z.regex(/^[\w-]{22}$/));
/** 32 bytes: a public key or a digest. */
export const Key = z.string().check(z.regex(/^[\w-]{43}$/));

const text = (most: number) => z.string().check(z.maxLength(most));

/** An http or https origin exactly as a browser prints it. A wildcard is not a host. */
const Origin = z.string().check(
  z.regex(/^https?:\/\/([a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(:\d+)?$/),
  z.refine((origin) => originOf(origin) === origin),
);

/** The one message that is not sealed, since it carries the keys. */
export const Hello = z.object({ v: z.literal(1), sealKey: Key, signKey: Key });

const Request = z
  .object({
    type: z.literal("request"),
    request: Id,
    label: text(500),
    origins: z.array(Origin).check(z.minLength(1), z.maxLength(20)),
    url: text(2000),
    expiresAt: z.int(),
    proxy: z.boolean(),
  })
  .check(z.refine(({ origins, url }) => origins.includes(originOf(url))));
export type Request = z.infer<typeof Request>;

export const FromAgent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("introduce"), name: text(60) }),
  Request,
  z.object({ type: z.literal("cancel"), request: Id }),
  z.object({ type: z.literal("report"), request: Id, ok: z.boolean(), message: text(500) }),
]);
export type FromAgent = z.infer<typeof FromAgent>;

export interface Route {
  /** `http://host:port`. The user name is the pairing's id. */
  address: string;
  password: string;
}

export type FromBrowser =
  | { type: "confirm" }
  | { type: "login"; request: string; bundle: Bundle; leftOut: string[]; proxy?: Route }
  | { type: "decline"; request: string; reason: "person" | "denylist" | "busy" };

/** The origin of an http or https URL, else the empty string. */
export function originOf(url: string): string {
  return /^https?:/.test(url) && URL.canParse(url) ? new URL(url).origin : "";
}
