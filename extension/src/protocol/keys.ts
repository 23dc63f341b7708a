import { type Bytes, concat, decode, encode, utf8 } from "./bytes.ts";

/** One side's keys for one pairing: X25519 to receive with, Ed25519 to sign with. */
export interface OwnKeys {
  seal: CryptoKeyPair;
  sign: CryptoKeyPair;
}

/** The public halves, in base64url. */
export interface PublicKeys {
  sealKey: string;
  signKey: string;
}

/** The private halves cannot be exported, even by this extension. */
export async function generateKeys(): Promise<OwnKeys> {
  return {
    seal: (await crypto.subtle.generateKey("X25519", false, ["deriveBits"])) as CryptoKeyPair,
    sign: (await crypto.subtle.generateKey("Ed25519", false, ["sign", "verify"])) as CryptoKeyPair,
  };
}

export async function publicKeys(keys: OwnKeys): Promise<PublicKeys> {
  const raw = async (pair: CryptoKeyPair) =>
    encode(new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey)));
  return { sealKey: await raw(keys.seal), signKey: await raw(keys.sign) };
}

/** What the agent publishes before it sees the browser's keys, so that it cannot choose after. */
export async function commitment(agent: PublicKeys): Promise<string> {
  return encode(await digest("usher-share 1 commitment\n", agent));
}

/** The twelve digits that the person compares. */
export async function fingerprint(
  pairing: string,
  agent: PublicKeys,
  browser: PublicKeys,
): Promise<string> {
  const hash = await digest(`usher-share 1 fingerprint\n${pairing}\n`, agent, browser);
  const digits = (new DataView(hash.buffer).getBigUint64(0) % 10n ** 12n).toString();
  return digits.padStart(12, "0").replace(/(\d{4})(\d{4})(\d{4})/, "$1 $2 $3");
}

async function digest(label: string, ...sides: PublicKeys[]): Promise<Bytes> {
  const keys = sides.flatMap((side) => [decode(side.sealKey), decode(side.signKey)]);
  return new Uint8Array(await crypto.subtle.digest("SHA-256", concat(utf8(label), ...keys)));
}
