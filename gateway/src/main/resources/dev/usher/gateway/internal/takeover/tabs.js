import { byId, make, setText } from "./dom.js";

/** @import { Send, Tabs } from "./messages" */

const PLAIN_HTTP = /^http:\/\/(?!(([^/]+\.)?localhost|127(\.\d+){3}|\[::1\])(:\d+)?$)/;

/**
 * Shows the tabs, the site in front, and what the person should know before they type.
 * @param {Tabs} tabs
 * @param {boolean} holding
 * @param {Send} send
 * @returns {string} the origin in front
 */
export function showTabs({ tabs, front, scripted, navigation }, holding, send) {
  const site = tabs.find(({ id }) => id === front)?.origin ?? "";
  setText("origin", site || "No site");
  byId("site").toggleAttribute("data-https", site.startsWith("https://"));
  byId("insecure").hidden = !PLAIN_HTTP.test(site);
  byId("scripted").hidden = !scripted;

  byId("back").toggleAttribute("disabled", !(holding && navigation.canGoBack));
  byId("forward").toggleAttribute("disabled", !(holding && navigation.canGoForward));
  byId("failure").hidden = !navigation.failure;
  setText("failure-text", navigation.failure);

  byId("tabs").hidden = tabs.length < 2;
  byId("tabs").replaceChildren(
    ...tabs.map(({ id, origin, title }) => {
      const name = title || origin || "New tab";
      const does = (/** @type {string} */ type) => ({
        disabled: !holding,
        onclick: () => send({ type, id }),
      });
      return make(
        "div",
        { className: "tab" },
        make(
          "button",
          { ...does("showTab"), title: origin, ariaCurrent: String(id === front) },
          name,
        ),
        make("button", { ...does("closeTab"), className: "icon", ariaLabel: `Close ${name}` }, "×"),
      );
    }),
  );
  return site;
}
