/**
 * Leaves a mark in each kind of storage, and returns all the marks that are then there.
 * @param {string} mark
 */
async (mark) => {
  document.cookie = `${mark}=1`;
  localStorage.setItem(mark, "1");
  sessionStorage.setItem(mark, "1");
  await new Promise((resolve, reject) => {
    const request = indexedDB.open(mark);
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = () => reject(request.error);
  });
  return [
    ...document.cookie.split("; ").map((cookie) => cookie.split("=")[0]),
    ...Object.keys(localStorage).filter((key) => key !== "token"),
    ...Object.keys(sessionStorage),
    ...(await indexedDB.databases()).map((database) => database.name),
  ];
};
