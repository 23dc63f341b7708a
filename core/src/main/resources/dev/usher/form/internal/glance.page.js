/**
 * The landmarks that show, one on each line. It reads no words, so it gives none at all for a page on
 * which anything could be asking for a login.
 *
 * @param {import("./login").Dom} dom
 */
(dom) => {
  const [loaded] = performance.getEntriesByType("navigation");
  const mayAsk = dom.all.some(
    (it) =>
      it.matches(
        "[type=password], [autocomplete*=username], [autocomplete=email], iframe, frame, dialog, [role=dialog]",
      ) && dom.isShown(it),
  );
  const isRefused = Reflect.get(loaded ?? {}, "responseStatus") >= 400;
  return mayAsk || isRefused ? "" : dom.landmarks(true).join("\n");
};
