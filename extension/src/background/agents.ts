// What the person does on the page that lists agents.
import { parseDenylist } from "../policy/denylist.ts";
import { randomId } from "../protocol/bytes.ts";
import { generateKeys, publicKeys } from "../protocol/keys.ts";
import { send } from "./mail.ts";
import { claim, parseRelay } from "./relay.ts";
import { type Agent, findAgent, removeAgent, type State } from "./state.ts";
import { update } from "./storage.ts";

export async function add(address: string, code: string): Promise<void> {
  const relay = parseRelay(address);
  const claimed = await claim(relay, code);
  // Made only now that the agent's keys are fixed by its commitment, and never used again.
  const own = await generateKeys();
  const hello = { id: randomId(), body: JSON.stringify({ v: 1, ...(await publicKeys(own)) }) };
  await update((state) => {
    if (findAgent(state, claimed.pairing)) {
      throw new Error("The relay tried to replace an agent that you already have. Do not use it.");
    }
    state.agents.push({
      ...claimed,
      relay,
      own,
      stage: "greeting",
      name: "",
      proxyPassword: randomId(),
      seen: new Map(),
      outbox: [hello],
    });
  });
}

export const confirm = (pairing: string) =>
  update(async (state) => {
    const agent = requireAgent(state, pairing);
    if (agent.stage !== "comparing") return;
    await send(agent, { type: "confirm" }, Date.now());
    agent.stage = "paired";
  });

export const rename = (pairing: string, name: string) =>
  update((state) => {
    if (!name.trim()) throw new Error("Give the agent a name.");
    requireAgent(state, pairing).name = name.trim();
  });

export const revoke = (pairing: string) =>
  update((state) => removeAgent(state, requireAgent(state, pairing)));

export const removeShare = (pairing: string, request: string) =>
  update((state) => {
    state.shares = state.shares.filter((s) => s.pairing !== pairing || s.request !== request);
  });

export const saveDenylist = (text: string) =>
  update((state) => {
    state.denylist = parseDenylist(text);
  });

export const dismissNotices = () =>
  update((state) => {
    state.notices = [];
  });

function requireAgent(state: State, pairing: string): Agent {
  const agent = findAgent(state, pairing);
  if (!agent) throw new Error("That agent is no longer paired.");
  return agent;
}
