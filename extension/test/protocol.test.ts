import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode, randomId } from "../src/protocol/bytes.ts";
import { MAX_AGE_MS, MAX_ENVELOPE, open, seal } from "../src/protocol/envelope.ts";
import { commitment, fingerprint, generateKeys, publicKeys } from "../src/protocol/keys.ts";
import { vectorChannel, vectors } from "./vectors.ts";

const agent = await vectorChannel("agent");
const browser = await vectorChannel("browser");
const { time } = vectors;
const { envelope } = vectors.fromAgent;
const genuine = JSON.stringify(envelope);

function flipped(base64: string): string {
  const bytes = decode(base64);
  bytes.set([(bytes[0] ?? 0) ^ 1]);
  return encode(bytes);
}

test("the commitment and the fingerprint match the vectors", async () => {
  assert.equal(await commitment(vectors.agent), vectors.commitment);
  const digits = await fingerprint(vectors.pairing, vectors.agent, vectors.browser);
  assert.equal(digits, vectors.fingerprint);
});

test("the vectors open in both directions", async () => {
  assert.equal((await open(browser, genuine, time)).plaintext, vectors.fromAgent.plaintext);
  const answer = await open(agent, JSON.stringify(vectors.fromBrowser.envelope), time);
  assert.equal(answer.plaintext, vectors.fromBrowser.plaintext);
});

test("a change to any field is refused", async () => {
  const changes = {
    v: 2,
    pairing: randomId(),
    from: "browser",
    id: randomId(),
    time: time + 1,
    sealed: flipped(envelope.sealed),
    signature: flipped(envelope.signature),
  };
  assert.deepEqual(Object.keys(changes), Object.keys(envelope));
  for (const [field, value] of Object.entries(changes)) {
    await assert.rejects(
      open(browser, JSON.stringify({ ...envelope, [field]: value }), time),
      field,
    );
  }
});

test("a message sealed to the right key by the wrong signer is refused", async () => {
  const forged = await seal({ ...agent, own: await generateKeys() }, randomId(), time, "{}");
  await assert.rejects(open(browser, forged, time), /bad signature/);
});

test("a message that is reflected, old, early or oversized is refused", async () => {
  await assert.rejects(open(agent, genuine, time), /misaddressed/);
  await assert.rejects(open(browser, genuine, time + MAX_AGE_MS + 1), /out of date/);
  await assert.rejects(open(browser, genuine, time - 3_600_001), /out of date/);
  await assert.rejects(open(browser, genuine.padEnd(MAX_ENVELOPE + 1), time), /too large/);
});

test("new private keys work and cannot be exported", async () => {
  const own = await generateKeys();
  const sealed = await seal({ ...agent, peer: await publicKeys(own) }, randomId(), time, "hello");
  assert.equal((await open({ ...browser, own }, sealed, time)).plaintext, "hello");
  await assert.rejects(crypto.subtle.exportKey("pkcs8", own.seal.privateKey));
  await assert.rejects(crypto.subtle.exportKey("pkcs8", own.sign.privateKey));
});
