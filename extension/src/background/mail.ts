import { randomId } from "../protocol/bytes.ts";
import { type Channel, MAX_AGE_MS, MAX_ENVELOPE, open, seal } from "../protocol/envelope.ts";
import { commitment, fingerprint, publicKeys } from "../protocol/keys.ts";
import { FromAgent, type FromBrowser, Hello, type Request } from "../protocol/messages.ts";
import { isDenied } from "../policy/denylist.ts";
import { type Agent, findTask, isOpen, moveTask, removeAgent, type State } from "./state.ts";

const MAX_OPEN_TASKS = 5;

/** Seals a message into the agent's outbox. False, with nothing queued, if it is too large. */
export async function send(agent: Agent, message: FromBrowser, now: number): Promise<boolean> {
  const id = randomId();
  const body = await seal(channel(agent), id, now, JSON.stringify(message));
  if (body.length > MAX_ENVELOPE) return false;
  agent.outbox.push({ id, body });
  return true;
}

/** Applies what the relay delivered. Throws, having changed nothing, if it must be refused. */
export async function receive(state: State, agent: Agent, body: string, now: number) {
  if (!agent.peer) return meet(state, agent, body);
  const { id, time, plaintext } = await open(channel(agent), body, now);
  if (agent.seen.has(id)) throw new Error("replayed");
  await apply(state, agent, FromAgent.parse(JSON.parse(plaintext)), now);
  agent.seen = new Map([...agent.seen].filter(([, sent]) => sent >= now - MAX_AGE_MS));
  agent.seen.set(id, time);
}

function channel({ pairing, own, peer }: Agent): Channel {
  if (!peer) throw new Error("The agent has not answered yet.");
  return { pairing, side: "browser", own, peer };
}

async function meet(state: State, agent: Agent, body: string): Promise<void> {
  const { sealKey, signKey } = Hello.parse(JSON.parse(body));
  const peer = { sealKey, signKey };
  if ((await commitment(peer)) !== agent.commitment) {
    removeAgent(state, agent);
    state.notices.push(
      `Pairing stopped: ${agent.relay} changed the agent's keys on the way. Do not use that relay.`,
    );
    return;
  }
  agent.peer = peer;
  agent.fingerprint = await fingerprint(agent.pairing, peer, await publicKeys(agent.own));
}

async function apply(state: State, agent: Agent, message: FromAgent, now: number): Promise<void> {
  if (agent.stage !== (message.type === "introduce" ? "greeting" : "paired")) {
    throw new Error("out of turn");
  }
  if (message.type === "introduce") {
    agent.name = message.name;
    agent.stage = "comparing";
    return;
  }
  const task = findTask(state, agent.pairing, message.request);
  if (message.type === "request" && !task) {
    await admit(state, agent, message, now);
  } else if (message.type === "request" && task?.stage === "waiting") {
    // The agent has asked again. Only its words may change: never the sites.
    task.request.label = message.label;
  } else if (message.type === "cancel" && task && isOpen(task)) {
    moveTask(task, task.request.expiresAt <= now ? "expired" : "cancelled");
  } else if (message.type === "report" && task?.summary !== undefined) {
    moveTask(task, message.ok ? "worked" : "failed");
    task.report = message.message;
  }
}

async function admit(state: State, agent: Agent, request: Request, now: number): Promise<void> {
  const { pairing } = agent;
  const decline = (reason: "denylist" | "busy") =>
    send(agent, { type: "decline", request: request.request, reason }, now);
  if (request.origins.some((origin) => isDenied(origin, state.denylist))) {
    await decline("denylist");
    state.tasks.push({ pairing, request, stage: "denied", announced: true });
  } else if (request.expiresAt <= now) {
    state.tasks.push({ pairing, request, stage: "expired", announced: true });
  } else if (
    state.tasks.filter((t) => t.pairing === pairing && isOpen(t)).length >= MAX_OPEN_TASKS
  ) {
    await decline("busy");
  } else {
    state.tasks.push({ pairing, request, stage: "waiting", announced: false });
  }
}
