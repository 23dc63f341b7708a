import { Aes256Gcm, CipherSuite, DhkemX25519HkdfSha256, HkdfSha256 } from "@hpke/core";
import * as z from "zod/mini";
import { type Bytes, concat, decode, encode, utf8 } from "./bytes.ts";
import type { OwnKeys, PublicKeys } from "./keys.ts";
import { Id } from "./messages.ts";

/** The longest envelope that a relay takes, in characters. */
export const MAX_ENVELOPE = 8 * 1024 * 1024;
/** An hour more than a relay keeps a message. An id is remembered for this long. */
export const MAX_AGE_MS = 25 * 3_600_000;
const MAX_AHEAD_MS = 3_600_000;
const ENC_BYTES = 32;

const suite = new CipherSuite({
  kem: new DhkemX25519HkdfSha256(),
  kdf: new HkdfSha256(),
  aead: new Aes256Gcm(),
});

const Envelope = z.object({
  v: z.literal(1),
  pairing: Id,
  from: z.enum(["agent", "browser"]),
  id: Id,
  time: z.int(),
  sealed: z.string(),
  signature: z.string(),
});
type Header = Omit<z.infer<typeof Envelope>, "sealed" | "signature">;

/** One end of a pairing. */
export interface Channel {
  pairing: string;
  side: Header["from"];
  own: OwnKeys;
  peer: PublicKeys;
}

export interface Opened {
  id: string;
  time: number;
  plaintext: string;
}

export async function seal(
  channel: Channel,
  id: string,
  time: number,
  plaintext: string,
): Promise<string> {
  const header: Header = { v: 1, pairing: channel.pairing, from: channel.side, id, time };
  const info = bound(header);
  const recipientPublicKey = await suite.kem.deserializePublicKey(decode(channel.peer.sealKey));
  const { enc, ct } = await suite.seal({ recipientPublicKey, info }, utf8(plaintext));
  const sealed = concat(new Uint8Array(enc), new Uint8Array(ct));
  const signer = channel.own.sign.privateKey;
  const signature = await crypto.subtle.sign("Ed25519", signer, concat(info, sealed));
  return JSON.stringify({
    ...header,
    sealed: encode(sealed),
    signature: encode(new Uint8Array(signature)),
  });
}

/** Throws unless the other end sent it lately. The caller refuses a repeated id. */
export async function open(channel: Channel, text: string, now: number): Promise<Opened> {
  if (text.length > MAX_ENVELOPE) throw new Error("too large");
  const envelope = Envelope.parse(JSON.parse(text));
  if (envelope.pairing !== channel.pairing || envelope.from === channel.side) {
    throw new Error("misaddressed");
  }
  const info = bound(envelope);
  const sealed = decode(envelope.sealed);
  const signKey = decode(channel.peer.signKey);
  const signer = await crypto.subtle.importKey("raw", signKey, "Ed25519", false, ["verify"]);
  const signature = decode(envelope.signature);
  if (!(await crypto.subtle.verify("Ed25519", signer, signature, concat(info, sealed)))) {
    throw new Error("bad signature");
  }
  if (envelope.time < now - MAX_AGE_MS || envelope.time > now + MAX_AHEAD_MS) {
    throw new Error("out of date");
  }
  const recipient = { recipientKey: channel.own.seal, enc: sealed.slice(0, ENC_BYTES), info };
  const plaintext = await suite.open(recipient, sealed.slice(ENC_BYTES));
  return { id: envelope.id, time: envelope.time, plaintext: new TextDecoder().decode(plaintext) };
}

function bound({ v, pairing, from, id, time }: Header): Bytes {
  return utf8(`usher-share ${v} envelope\n${pairing}\n${from}\n${id}\n${time}\n`);
}
