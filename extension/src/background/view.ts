import { hostPermissions, hostsWithOtherApps, isSecure } from "../policy/sites.ts";
import { connection } from "./sockets.ts";
import { read } from "./storage.ts";

export type View = Awaited<ReturnType<typeof view>>;
export type AgentView = View["agents"][number];
export type TaskView = View["tasks"][number];

/** What the extension's pages may know: no key, token or password. */
export async function view() {
  const { agents, tasks, shares, denylist, notices } = await read();
  return {
    agents: agents.map(({ pairing, stage, name, relay, fingerprint, outbox }) => ({
      pairing,
      stage,
      name,
      relay,
      fingerprint,
      connection: connection(pairing),
      unsent: outbox.length,
    })),
    tasks: tasks.map(({ pairing, request, stage, summary, leftOut, report }) => ({
      pairing,
      request,
      stage,
      summary,
      leftOut,
      report,
      permissions: hostPermissions(request.origins),
      unencrypted: !request.origins.every(isSecure),
      crowdedHosts: hostsWithOtherApps(request.origins),
    })),
    shares,
    denylist,
    notices,
  };
}
