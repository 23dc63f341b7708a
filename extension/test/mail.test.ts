import assert from "node:assert/strict";
import { test } from "node:test";
import { receive } from "../src/background/mail.ts";
import { type Agent, emptyState, removeAgent, upgrade } from "../src/background/state.ts";
import { randomId } from "../src/protocol/bytes.ts";
import { open, seal } from "../src/protocol/envelope.ts";
import { generateKeys, publicKeys } from "../src/protocol/keys.ts";
import { vectorChannel, vectors } from "./vectors.ts";

const remote = await vectorChannel("agent");
const { pairing, own, peer } = await vectorChannel("browser");
const now = vectors.time;

function browser(changes: Partial<Agent> = {}) {
  const agent: Agent = {
    relay: "https://relay.example",
    token: "token",
    pairing,
    stage: "paired",
    name: "Bot",
    own,
    peer,
    commitment: vectors.commitment,
    proxyPassword: randomId(),
    seen: new Map(),
    outbox: [],
    ...changes,
  };
  const state = { ...emptyState(), agents: [agent] };
  const deliver = (body: string) => receive(state, agent, body, now);
  const tell = async (message: object) => deliver(await sealed(message));
  const lastAnswer = async () =>
    JSON.parse((await open(remote, agent.outbox.at(-1)?.body ?? "", now)).plaintext);
  return { state, agent, deliver, tell, lastAnswer };
}

const sealed = (message: object) => seal(remote, randomId(), now, JSON.stringify(message));

const request = (changes: object = {}) => ({
  type: "request",
  request: randomId(),
  label: "Read the orders",
  origins: ["https://app.example.com"],
  url: "https://app.example.com/login",
  expiresAt: now + 60_000,
  proxy: false,
  ...changes,
});

test("the committed keys and a name lead to the fingerprint", async () => {
  const { agent, deliver } = browser({ stage: "greeting", peer: undefined });
  await deliver(JSON.stringify({ v: 1, ...peer }));
  await deliver(JSON.stringify(vectors.fromAgent.envelope));
  assert.deepEqual(
    [agent.stage, agent.name, agent.fingerprint],
    ["comparing", "Zoë's bot 日本", vectors.fingerprint],
  );
});

test("keys other than those committed to end the pairing", async () => {
  const { state, deliver } = browser({ stage: "greeting", peer: undefined });
  await deliver(JSON.stringify({ v: 1, ...(await publicKeys(await generateKeys())) }));
  assert.deepEqual(state.agents, []);
  assert.match(state.notices.join(), /changed the agent's keys/);
});

test("an agent cannot ask before it is confirmed, or rename itself after", async () => {
  await assert.rejects(browser({ stage: "comparing" }).tell(request()), /out of turn/);
  await assert.rejects(browser().tell({ type: "introduce", name: "Your bank" }), /out of turn/);
});

test("a replay is refused even after its request has been forgotten", async () => {
  const { state, deliver } = browser();
  const body = await sealed(request());
  await deliver(body);
  assert.equal(state.tasks.splice(0).length, 1);
  await assert.rejects(deliver(body), /replayed/);
  assert.deepEqual(state.tasks, []);
});

test("a request that could mislead or reach too far changes nothing", async () => {
  const on = (origin: string) => ({ origins: [origin], url: `${origin}/` });
  for (const changes of [
    on("https://*.example.com"),
    on("https://paypal.com."),
    on("https://PayPal.com"),
    on("https://аpple.com"),
    on("https://app.example.com@evil.example"),
    on("file://"),
    { origins: [] },
    { url: "https://evil.example/login" },
    { url: "javascript:alert(1)" },
    { label: "x".repeat(501) },
  ]) {
    const { state, agent, tell } = browser();
    await assert.rejects(tell(request(changes)), JSON.stringify(changes));
    assert.deepEqual([state.tasks, agent.seen.size], [[], 0]);
  }
});

test("a request for a listed site is declined without asking the person", async () => {
  const { state, tell, lastAnswer } = browser();
  await tell(request({ origins: ["https://www.paypal.com"], url: "https://www.paypal.com/" }));
  assert.equal(state.tasks[0]?.stage, "denied");
  assert.equal((await lastAnswer()).reason, "denylist");
});

test("an agent can have five requests open", async () => {
  const { state, tell, lastAnswer } = browser();
  for (let count = 0; count < 6; count++) await tell(request());
  assert.equal(state.tasks.length, 5);
  assert.equal((await lastAnswer()).reason, "busy");
});

test("asking again changes the words of a waiting request, and nothing else", async () => {
  const { state, tell } = browser();
  const first = request();
  await tell(first);
  const elsewhere = { origins: ["https://bank.example"], url: "https://bank.example/" };
  await tell({ ...first, ...elsewhere, label: "Refund order 7" });
  assert.deepEqual(
    state.tasks.map((task) => task.request),
    [{ ...first, label: "Refund order 7" }],
  );
});

test("a state with no list of shares gains one, which outlives the agent", async () => {
  const { state, agent, tell } = browser();
  await tell(request());
  await tell(request());
  Object.assign(state.tasks[0] ?? {}, { stage: "worked", summary: "2 cookies" });
  const upgraded = upgrade({ ...state, shares: undefined });
  assert.deepEqual(upgraded.agents, [agent]);
  agent.name = "Renamed";
  removeAgent(upgraded, agent);
  assert.deepEqual(
    upgrade(upgraded).shares.map(({ agent, origins, summary }) => [agent, origins, summary]),
    [["Renamed", ["https://app.example.com"], "2 cookies"]],
  );
});

test("a cancel ends an open request, and a report needs a shared login", async () => {
  const { state, tell } = browser();
  const asked = request();
  await tell(asked);
  await tell({ type: "report", request: asked.request, ok: true, message: "" });
  assert.equal(state.tasks[0]?.stage, "waiting");
  await tell({ type: "cancel", request: asked.request });
  assert.equal(state.tasks[0]?.stage, "cancelled");
});
