// What both pages share. Text from an agent or a site only ever goes into `textContent`.
import type { Command, Commands, Reply } from "../background/commands.ts";
import type { Stage } from "../background/state.ts";
import type { View } from "../background/view.ts";

export const STAGE_NAMES: Record<Stage, string> = {
  waiting: "Waiting for you",
  started: "Logging in",
  shared: "Sent, not yet checked",
  worked: "The login worked",
  failed: "The login did not work",
  declined: "Declined",
  denied: "Refused by your never-share list",
  cancelled: "Withdrawn by the agent",
  expired: "Timed out",
};

export async function ask<Name extends keyof Commands>(
  name: Name,
  ...args: Parameters<Commands[Name]>
): Promise<Awaited<ReturnType<Commands[Name]>>> {
  const reply = await chrome.runtime.sendMessage<Command, Reply>({ name, args });
  if ("error" in reply) throw new Error(reply.error);
  return reply.result as Awaited<ReturnType<Commands[Name]>>;
}

/** Renders now, and again whenever there is something new to show. */
export function watch(render: (view: View) => void): void {
  let shown = "";
  const refresh = async () => {
    const view = await ask("view");
    if (JSON.stringify(view) === shown) return;
    shown = JSON.stringify(view);
    render(view);
  };
  chrome.runtime.onMessage.addListener((message) => {
    if (message === "changed") void refresh();
  });
  void refresh();
}

export function find<T extends HTMLElement = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): T {
  const element = root.querySelector<T>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

/** Sets the text of every element whose `data-text` names a value. */
export function fill(root: ParentNode, values: Record<string, string | undefined>): void {
  for (const element of root.querySelectorAll<HTMLElement>("[data-text]")) {
    const name = element.dataset.text ?? "";
    if (name in values) element.textContent = values[name] ?? "";
  }
}

/** A filled copy of a template's element. */
export function stamp(template: string, values: Record<string, string | undefined>): HTMLElement {
  const copy = document.importNode(find<HTMLTemplateElement>(template).content, true);
  fill(copy, values);
  return find("*", copy);
}

/** Runs a button's action once at a time, and shows its failure in `alert`. */
export function onPress(button: HTMLElement, alert: HTMLElement, action: () => Promise<unknown>) {
  button.addEventListener("click", async (event) => {
    event.preventDefault();
    // The second click of a double click would press whatever the first has put in its place.
    if (button.ariaBusy || event.detail > 1) return;
    alert.textContent = "";
    button.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      alert.textContent = (error as Error).message;
    } finally {
      button.ariaBusy = null;
    }
  });
}
