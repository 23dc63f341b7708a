import { post, RelayError, revoke } from "./relay.ts";
import { findAgent, type RelayAccess, type State } from "./state.ts";
import { read, update } from "./storage.ts";

/** Answers that trying again would not change. */
const FINAL = [400, 410, 413];

/** The tokens with a call under way. A slow relay holds up only its own pairings. */
const busy = new Set<string>();

/** Hands each relay what waits for it. What it does not take stays for the next call. */
export function flush(state: State): void {
  for (const agent of state.agents) {
    if (agent.outbox.length > 0) void alone(agent, () => drain(agent.pairing));
  }
  for (const farewell of state.farewells) void alone(farewell, () => sayFarewell(farewell));
}

async function alone({ token }: RelayAccess, job: () => Promise<void>): Promise<void> {
  if (busy.has(token)) return;
  busy.add(token);
  try {
    await job();
  } finally {
    busy.delete(token);
  }
}

async function drain(pairing: string): Promise<void> {
  for (;;) {
    const agent = findAgent(await read(), pairing);
    const parcel = agent?.outbox[0];
    if (!parcel || !(await settled(post(agent, parcel), FINAL))) return;
    await update((state) => {
      const current = findAgent(state, pairing);
      if (current) current.outbox = current.outbox.filter(({ id }) => id !== parcel.id);
    });
  }
}

async function sayFarewell(farewell: RelayAccess): Promise<void> {
  if (!(await settled(revoke(farewell), [...FINAL, 401]))) return;
  await update((state) => {
    state.farewells = state.farewells.filter(({ token }) => token !== farewell.token);
  });
}

const settled = (call: Promise<void>, final: number[]) =>
  call.then(
    () => true,
    (error) => error instanceof RelayError && final.includes(error.status),
  );
