// The soak's bad pages. Each of them ends by itself.
async (/** @type {string} */ how) => {
  const text = (/** @type {number} */ megabytes) => "x".repeat(megabytes * 1e6);
  const post = (/** @type {string} */ body) =>
    fetch("/sink", { method: "POST", body }).then((answer) => answer.text());
  /** @type {Record<string, () => unknown>} */
  const pages = {
    spin() {
      const end = performance.now() + 8000;
      while (performance.now() < end);
    },
    error: () => reportError(new Error(text(60))),
    post: () => post(text(100)),
    log: () => console.log(text(130)),
    result60: () => text(60),
    result200: () => text(200),
    lines() {
      for (let line = 0; line < 300_000; line++) console.log("line", line);
    },
    async requests() {
      for (let round = 0; round < 60; round++) {
        await Promise.all(Array.from({ length: 50 }, () => post("")));
      }
    },
    url: () => fetch("/sink#" + text(60)).catch(() => {}),
    dialog: () => alert(text(60)),
    storage() {
      for (let write = 0; write < 200; write++) localStorage.setItem("big", write + text(2));
    },
    async posts() {
      for (let count = 0; count < 100; count++) await post(text(1));
    },
  };
  return pages[how]();
};
