// Pastes into an editor, or reads its selection, through events alone: the real clipboard is shared
// with other sessions. Editors take a paste as it is, where they would indent typed text.
(/** @type {HTMLElement} */ editor, /** @type {{ paste?: string }} */ { paste }) => {
  const clipboardData = new DataTransfer();
  if (paste !== undefined) clipboardData.setData("text/plain", paste);
  const event = new ClipboardEvent(paste === undefined ? "copy" : "paste", {
    clipboardData,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  const root = /** @type {Document | ShadowRoot} */ (editor.getRootNode());
  if (!editor.contains(root.activeElement)) return { focused: false };
  editor.dispatchEvent(event);
  const own = editor instanceof HTMLTextAreaElement ? editor.value : editor.innerText;
  return {
    focused: true,
    taken: event.defaultPrevented,
    text: clipboardData.getData("text/plain") || own,
    rich: editor.isContentEditable,
  };
};
