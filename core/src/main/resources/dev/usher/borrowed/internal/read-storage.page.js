/** The storage of the page's origin, as the text of a Playwright storage state. */
() => {
  /** @param {Storage} storage */
  const items = (storage) =>
    Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "").map((name) => ({
      name,
      value: storage.getItem(name),
    }));
  const own = {
    origin: location.origin,
    localStorage: items(localStorage),
    sessionStorage: items(sessionStorage),
  };
  return JSON.stringify({ cookies: [], origins: [own] });
};
