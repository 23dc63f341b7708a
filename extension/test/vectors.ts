import vectors from "../../docs/share-vectors.json" with { type: "json" };
import type { Channel } from "../src/protocol/envelope.ts";

export { vectors };

async function keyPair(
  curve: string,
  d: string,
  x: string,
  privateUse: KeyUsage,
  publicUses: KeyUsage[],
): Promise<CryptoKeyPair> {
  const jwk = { kty: "OKP", crv: curve, x };
  return {
    privateKey: await crypto.subtle.importKey("jwk", { ...jwk, d }, curve, false, [privateUse]),
    publicKey: await crypto.subtle.importKey("jwk", jwk, curve, true, publicUses),
  };
}

/** One end of the pairing that the vectors describe. */
export async function vectorChannel(side: "agent" | "browser"): Promise<Channel> {
  const own = vectors[side];
  const { sealKey, signKey } = vectors[side === "agent" ? "browser" : "agent"];
  return {
    pairing: vectors.pairing,
    side,
    own: {
      seal: await keyPair("X25519", own.sealPrivateKey, own.sealKey, "deriveBits", []),
      sign: await keyPair("Ed25519", own.signSeed, own.signKey, "sign", ["verify"]),
    },
    peer: { sealKey, signKey },
  };
}
