/** The tab's sessionStorage, as an origin entry of Playwright's storage state would hold it. */
() => ({
  origin: location.origin,
  sessionStorage: Array.from({ length: sessionStorage.length }, (_, index) => {
    const name = sessionStorage.key(index) ?? "";
    return { name, value: sessionStorage.getItem(name) };
  }),
});
