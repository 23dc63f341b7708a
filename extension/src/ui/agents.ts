import type { Connection } from "../background/sockets.ts";
import type { Share } from "../background/state.ts";
import type { AgentView, TaskView, View } from "../background/view.ts";
import { DEFAULT_DENYLIST } from "../policy/denylist.ts";
import { ask, fill, find, onPress, STAGE_NAMES, stamp, watch } from "./page.ts";

const CONNECTIONS: Record<Connection, string> = {
  online: "Connected",
  offline: "Reconnecting",
  unknown: "Unknown to its relay",
};

const relay = find<HTMLInputElement>("#relay");
const code = find<HTMLInputElement>("#code");
const denylist = find<HTMLTextAreaElement>("#denylist");
const saved = find("#denylist-saved");
const agentsAlert = find("#agents-alert");

/** Each agent's row and what it shows. A row that has not changed keeps what is typed in it. */
const rows = new Map<string, HTMLElement>();
const revoking = find<HTMLDialogElement>("#revoking");
let shares: Share[] = [];
let savedDenylist: string | undefined;

onPress(find("#add"), find("#add-alert"), async () => {
  if (!find<HTMLFormElement>("#add-form").reportValidity()) return;
  await ask("add", relay.value, code.value);
  code.value = "";
});
onPress(find("#keep"), agentsAlert, async () => revoking.close());
onPress(find("#revoke"), agentsAlert, async () => {
  revoking.close();
  await ask("revoke", revoking.dataset.pairing ?? "");
});
onPress(find("#dismiss"), agentsAlert, () => ask("dismissNotices"));
onPress(find("#save-denylist"), find("#denylist-alert"), async () => {
  await ask("saveDenylist", denylist.value);
  saved.textContent = "Saved";
});
onPress(find("#add-defaults"), find("#denylist-alert"), async () => {
  await ask("saveDenylist", [denylist.value, ...DEFAULT_DENYLIST].join("\n"));
  saved.textContent = "Saved";
});
denylist.addEventListener("input", () => (saved.textContent = ""));

watch((view) => {
  find("#notices").hidden = view.notices.length === 0;
  find("#notices ul").replaceChildren(...view.notices.map((text) => stamp("#item", { text })));
  renderAgents(view.agents);
  shares = view.shares;
  find("#shares").hidden = shares.length === 0;
  find("#shares ul").replaceChildren(...shares.map((share) => shareRow(share, view)).reverse());
  find("#requests").hidden = view.tasks.length === 0;
  find("#requests ul").replaceChildren(...view.tasks.map((t) => taskRow(t, view)).reverse());
  if (savedDenylist !== view.denylist.join("\n")) {
    denylist.value = savedDenylist = view.denylist.join("\n");
  }
});

function renderAgents(agents: AgentView[]): void {
  const wanted = new Map(agents.map((agent) => [JSON.stringify({ ...agent, unsent: 0 }), agent]));
  for (const [key, row] of rows) {
    if (wanted.has(key)) continue;
    row.remove();
    rows.delete(key);
  }
  // A row that is in its place stays there: moving it would lose the focus, or a click under way.
  const list = find("#agents");
  [...wanted].forEach(([key, agent], index) => {
    const row = rows.get(key) ?? agentRow(agent);
    rows.set(key, row);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
  find("#no-agents").hidden = agents.length > 0;
}

function agentRow(agent: AgentView): HTMLElement {
  const { pairing, stage, name, fingerprint, connection } = agent;
  const status = CONNECTIONS[connection];
  const row = stamp(`#${stage}`, { name, fingerprint, status, relay: agent.relay });
  row.dataset.connection = connection;
  const press = (selector: string, action: () => Promise<unknown>) =>
    row.querySelectorAll<HTMLElement>(selector).forEach((b) => onPress(b, agentsAlert, action));
  press(".confirm", () => ask("confirm", pairing));
  press(".revoke", () => ask("revoke", pairing));
  press(".ask-revoke", async () => confirmRevoke(agent));
  press(".cancel", async () => row.classList.remove("renaming"));
  row.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") row.classList.remove("renaming");
  });
  press(".rename", async () => {
    row.classList.add("renaming");
    const input = find<HTMLInputElement>("input", row);
    input.value = name;
    input.select();
  });
  press(".save", async () => {
    await ask("rename", pairing, find<HTMLInputElement>("input", row).value);
    row.classList.remove("renaming");
  });
  return row;
}

function confirmRevoke({ pairing, name }: AgentView): void {
  const held = shares.filter((share) => share.pairing === pairing);
  const sites = [...new Set(held.flatMap((share) => share.origins))];
  fill(revoking, { name });
  find("#still-shared").hidden = sites.length === 0;
  find("#still-shared ul").replaceChildren(...sites.map((text) => stamp("#item", { text })));
  revoking.dataset.pairing = pairing;
  revoking.showModal();
}

function shareRow(share: Share, { agents }: View): HTMLElement {
  const paired = agents.find((agent) => agent.pairing === share.pairing);
  const when =
    share.at && new Date(share.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const row = stamp("#share", {
    sites: share.origins.join(", "),
    name: paired?.name ?? share.agent,
    detail: [paired ? "" : " (no longer paired)", ...(when ? [when] : []), share.summary].join(
      " · ",
    ),
  });
  onPress(find("button", row), agentsAlert, () => ask("removeShare", share.pairing, share.request));
  return row;
}

function taskRow({ pairing, request, stage }: TaskView, { agents }: View): HTMLElement {
  const row = stamp("#task", {
    name: agents.find((agent) => agent.pairing === pairing)?.name,
    sites: request.origins.join(", "),
    status: STAGE_NAMES[stage],
  });
  row.dataset.stage = stage;
  onPress(find("button", row), agentsAlert, () => ask("show", pairing, request.request));
  return row;
}
