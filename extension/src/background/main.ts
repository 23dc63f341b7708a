// The service worker. Chrome stops it at will, and wakes it only for listeners added here at once.
import { type Command, commands, type Reply } from "./commands.ts";
import { abandon, recoverFromRestart, settle } from "./settle.ts";
import { onChange, update } from "./storage.ts";

onChange(() => void settle());
void update(recoverFromRestart);

chrome.runtime.onStartup.addListener(() => void settle());
chrome.alarms.onAlarm.addListener(() => void settle());
chrome.tabs.onRemoved.addListener((id) => void abandon((task) => task.tab === id));
chrome.windows.onRemoved.addListener((id) => void abandon((task) => task.panel === id));
chrome.action.onClicked.addListener(() => void chrome.runtime.openOptionsPage());

chrome.runtime.onMessage.addListener((command: Command, sender, reply: (r: Reply) => void) => {
  // A script injected into a site has this extension's id too, but the site's origin.
  if (sender.origin !== location.origin) return false;
  const run = commands[command.name] as (...args: unknown[]) => Promise<unknown>;
  run(...command.args).then(
    (result) => reply({ result }),
    (error: Error) => reply({ error: error.message }),
  );
  return true;
});
