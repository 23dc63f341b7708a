import type { Screen } from "../background/windows.ts";
import type { AgentView, TaskView } from "../background/view.ts";
import { ask, fill, find, onPress, STAGE_NAMES, stamp, watch } from "./page.ts";

const query = new URLSearchParams(location.search);
const pairing = query.get("pairing") ?? "";
const id = query.get("request") ?? "";
const alert = find("#alert");
const doubt = find("#doubt");
let permissions: string[] = [];

onPress(find("#start"), alert, async () => {
  // Chrome asks only during a click, so this comes first. A refusal is reported by "start".
  await chrome.permissions.request({ origins: permissions });
  await ask("start", pairing, id, usableScreen());
});
onPress(find("#done"), alert, async () => {
  doubt.hidden = await ask("done", pairing, id, false);
});
onPress(find("#anyway"), alert, () => ask("done", pairing, id, true));
onPress(find("#decline"), alert, () => ask("decline", pairing, id));
onPress(find("#close"), alert, async () => window.close());

watch(({ agents, tasks }) => {
  const agent = agents.find((candidate) => candidate.pairing === pairing);
  const task = tasks.find((t) => t.pairing === pairing && t.request.request === id);
  if (agent && task) render(agent, task);
  find("#scope").hidden = !task;
  const stage = task?.stage ?? "gone";
  document.body.dataset.stage = stage;
  if (stage !== "started") doubt.hidden = true;
  for (const element of document.querySelectorAll<HTMLElement>("[data-stages]")) {
    element.hidden = !element.dataset.stages?.split(" ").includes(stage);
  }
});

function render(agent: AgentView, task: TaskView): void {
  const { label, origins, expiresAt, proxy } = task.request;
  permissions = task.permissions;
  fill(document, {
    name: agent.name,
    fingerprint: agent.fingerprint,
    relay: new URL(agent.relay).host,
    label,
    count: origins.length === 1 ? "The site" : `All ${origins.length} of these sites`,
    until: new Date(expiresAt).toLocaleString([], {
      weekday: "short",
      hour: "numeric",
      minute: "2-digit",
    }),
    outcome: STAGE_NAMES[task.stage],
    summary: task.summary,
    report: task.report,
    hosts: new Intl.ListFormat("en").format(task.crowdedHosts),
  });
  const items = (texts: string[]) => texts.map((text) => stamp("#item", { text }));
  find("#sites").replaceChildren(...items(origins));
  find("#left-out ul").replaceChildren(...items(task.leftOut ?? []));
  find("#left-out").hidden = !task.leftOut?.length;
  find("#task").hidden = !label;
  find("#report").hidden = !task.report;
  find("#proxied").hidden = !proxy;
  find("#other-ports").hidden = task.crowdedHosts.length === 0;
  find("#unencrypted").hidden = !task.unencrypted;
  find("#unsent").hidden = agent.unsent === 0;
  find("#sent").hidden = agent.unsent > 0;
}

function usableScreen(): Screen {
  const { availLeft = 0, availTop = 0 } = screen as { availLeft?: number; availTop?: number };
  return { left: availLeft, top: availTop, width: screen.availWidth, height: screen.availHeight };
}
