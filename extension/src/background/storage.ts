import { get, set } from "idb-keyval";
import { emptyState, type State, upgrade } from "./state.ts";

// IndexedDB, unlike chrome.storage, holds keys that cannot be exported.
const KEY = "state";

let afterChange: () => void = () => {};

export function onChange(listener: () => void): void {
  afterChange = listener;
}

export async function read(): Promise<State> {
  return upgrade((await get<State>(KEY)) ?? emptyState());
}

/** Changes run one at a time. One that throws saves nothing. */
export async function update<T>(change: (state: State) => T | Promise<T>): Promise<T> {
  const result = await navigator.locks.request(KEY, async () => {
    const state = await read();
    const outcome = await change(state);
    await set(KEY, state);
    return outcome;
  });
  afterChange();
  return result;
}

/** Looks at the state while no change is under way. */
export async function inspect<T>(look: (state: State) => T | Promise<T>): Promise<T> {
  return await navigator.locks.request(KEY, async () => look(await read()));
}
