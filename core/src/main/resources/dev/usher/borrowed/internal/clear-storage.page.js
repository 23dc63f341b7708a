/** Empties the storage of the page's origin. A database that another tab holds goes when it lets go. */
async () => {
  localStorage.clear();
  sessionStorage.clear();
  const databases = await indexedDB.databases();
  await Promise.all(
    databases.map(
      ({ name }) =>
        new Promise((resolve) => {
          const request = indexedDB.deleteDatabase(name ?? "");
          request.onsuccess = request.onerror = request.onblocked = resolve;
        }),
    ),
  );
  return true;
};
