// Says how far the document has loaded, and for how long it has been still. The first call starts
// the watch, which notes only when something changed, never what.
() => {
  const key = Symbol.for("usher.changedAt");
  const watch = /** @type {Record<symbol, { at: number, frames: number }>} */ (
    /** @type {unknown} */ (document)
  );
  if (!watch[key]) {
    const changed = (watch[key] = { at: performance.now(), frames: 0 });
    new MutationObserver(() => (changed.at = performance.now())).observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
  }
  requestAnimationFrame(() => watch[key].frames++);
  const moving = document
    .getAnimations()
    .some(
      (animation) =>
        animation.playState === "running" &&
        Number(animation.effect?.getComputedTiming().endTime) <= 2000,
    );
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // After a late document.write(), a page says for ever that it is loading.
  const reopened = document.readyState === "loading" && load?.domInteractive > 0;
  return {
    document: String(performance.timeOrigin),
    state: reopened ? "complete" : document.readyState,
    type: document.contentType,
    age: performance.now(),
    frames: watch[key].frames,
    still: moving ? 0 : performance.now() - watch[key].at,
  };
};
