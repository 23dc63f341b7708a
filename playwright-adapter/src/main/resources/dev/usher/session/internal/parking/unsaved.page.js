/**
 * Whether a reload would lose what someone has put into this document.
 *
 * @param {boolean} askPage whether to ask the page's own `beforeunload` listeners too
 */
(askPage) => {
  /** @type {boolean[]} */
  const answers = [];
  dispatchEvent(new CustomEvent("usher:unsaved", { detail: answers }));
  // No one answers in a document that is older than the watch, or that `document.open` rewrote.
  const fields = "input:not([type=hidden]), textarea, select, [contenteditable]";
  const mayHoldInput = () => document.designMode === "on" || !!document.querySelector(fields);
  if (answers[0] ?? mayHoldInput()) return true;
  if (window === top && location.href === "about:blank") return !!document.body?.hasChildNodes();
  if (!askPage) return false;

  // Only this kind of event takes notice of what an `onbeforeunload` function returns.
  const leaving = document.createEvent("BeforeUnloadEvent");
  leaving.initEvent("beforeunload", false, true);
  return !dispatchEvent(leaving) || leaving.returnValue !== "";
};
