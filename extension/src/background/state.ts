import { DEFAULT_DENYLIST } from "../policy/denylist.ts";
import type { OwnKeys, PublicKeys } from "../protocol/keys.ts";
import type { Request, Route } from "../protocol/messages.ts";

/** Everything that the extension remembers. It is saved whole, so each change is atomic. */
export interface State {
  agents: Agent[];
  tasks: Task[];
  /** Every login that was sent, until the person removes the entry. It outlives its agent. */
  shares: Share[];
  denylist: string[];
  /** Revoked pairings whose relay has not heard yet. */
  farewells: RelayAccess[];
  /** Why pairings ended without the person's doing, until they dismiss it. */
  notices: string[];
}

export interface RelayAccess {
  relay: string;
  token: string;
}

/** What a relay carries. */
export interface Parcel {
  id: string;
  body: string;
}

export interface Agent extends RelayAccess {
  pairing: string;
  /** It waits for the agent's keys and name, then for the person to compare fingerprints. */
  stage: "greeting" | "comparing" | "paired";
  name: string;
  own: OwnKeys;
  commitment: string;
  peer?: PublicKeys;
  fingerprint?: string;
  proxyPassword: string;
  /** The time of each message accepted lately, by id. */
  seen: Map<string, number>;
  /** Sealed messages that the relay has not taken yet. */
  outbox: Parcel[];
}

export type Stage =
  | "waiting"
  | "started"
  | "shared"
  | "worked"
  | "failed"
  | "declined"
  | "denied"
  | "cancelled"
  | "expired";

/** An agent's request, and how far it has got. */
export interface Task {
  pairing: string;
  request: Request;
  stage: Stage;
  /** Whether its window has opened by itself since the browser started. */
  announced: boolean;
  /** The window that shows the request, and becomes the Done panel. */
  panel?: number;
  /** While started: the tab in which the person logs in. */
  tab?: number;
  /** While started: the proxy that its hosts go through. */
  route?: Route;
  /** What was shared, in counts. */
  summary?: string;
  leftOut?: string[];
  report?: string;
}

/** A login that an agent was sent. */
export interface Share {
  pairing: string;
  request: string;
  /** The agent's last name, for when it is no longer paired. */
  agent: string;
  origins: string[];
  summary: string;
  /** Unknown if it was sent before the extension kept this list. */
  at?: number;
}

export const emptyState = (): State => ({
  agents: [],
  tasks: [],
  shares: [],
  denylist: DEFAULT_DENYLIST,
  farewells: [],
  notices: [],
});

/** Brings up to date a state that was saved with no list of shares. */
export function upgrade(saved: Omit<State, "shares"> & Partial<State>): State {
  const state = { ...saved, shares: saved.shares ?? [] };
  if (saved.shares) return state;
  for (const task of state.tasks) recordShare(state, task);
  return state;
}

export function recordShare(state: State, { pairing, request, summary }: Task, at?: number): void {
  if (summary === undefined) return;
  const agent = findAgent(state, pairing)?.name ?? "";
  const { origins } = request;
  state.shares.push({ pairing, request: request.request, agent, origins, summary, at });
}

export const isOpen = (task: Task): boolean => task.stage === "waiting" || task.stage === "started";

export const findAgent = (state: State, pairing: string): Agent | undefined =>
  state.agents.find((agent) => agent.pairing === pairing);

export const findTask = (state: State, pairing: string, request: string): Task | undefined =>
  state.tasks.find((task) => task.pairing === pairing && task.request.request === request);

/** Any move ends the login under way, and with it the use of the proxy. */
export function moveTask(task: Task, stage: Exclude<Stage, "started">): void {
  task.stage = stage;
  delete task.tab;
  delete task.route;
}

/** Forgets the agent's keys and requests, but not its shares, and leaves word for its relay. */
export function removeAgent(state: State, agent: Agent): void {
  for (const share of state.shares) {
    if (share.pairing === agent.pairing) share.agent = agent.name;
  }
  state.agents = state.agents.filter((other) => other !== agent);
  state.tasks = state.tasks.filter((task) => task.pairing !== agent.pairing);
  state.farewells.push({ relay: agent.relay, token: agent.token });
}
