import * as agents from "./agents.ts";
import * as tasks from "./tasks.ts";
import { view } from "./view.ts";

/** What the extension's pages may ask of the service worker. */
export const commands = { ...agents, ...tasks, view };

export type Commands = typeof commands;
export interface Command {
  name: keyof Commands;
  args: unknown[];
}
export type Reply = { result: unknown } | { error: string };
