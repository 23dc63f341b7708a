/**
 * Reads what has become of the plain JSON records that were injected into a database.
 *
 * @param {{origin: string, name: string, database: string}} order
 * @returns {Promise<{stores?: string, gone?: boolean}>} nothing if no record has changed
 */
async ({ origin, name, database }) => {
  if (location.origin !== origin) {
    return {};
  }
  if (!(await indexedDB.databases()).some((known) => known.name === name)) {
    return { gone: true };
  }

  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const answer = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  /** @type {(value: any, path: string) => IDBValidKey} */
  const at = (value, path) => path.split(".").reduce((node, step) => node?.[step], value);

  /** @type {import("usher/storage").Database} */
  const { stores } = JSON.parse(database);
  const connection = await answer(indexedDB.open(name));
  const count = { read: 0, gone: 0, changed: 0 };
  try {
    for (const spec of stores.filter((store) => connection.objectStoreNames.contains(store.name))) {
      const store = connection.transaction(spec.name).objectStore(spec.name);
      const reads = (spec.records ?? []).map(async (record) => {
        const key =
          spec.keyPathArray?.map((path) => at(record.value, path)) ??
          (spec.keyPath ? at(record.value, spec.keyPath) : record.key);
        if (record.value === undefined || key === undefined) {
          return;
        }
        const value = await answer(store.get(key));
        count.read++;
        if (value === undefined) {
          count.gone++;
        } else if (JSON.stringify(value) !== JSON.stringify(record.value)) {
          count.changed++;
          record.value = value;
        }
      });
      await Promise.all(reads);
    }
  } finally {
    connection.close();
  }
  if (count.read > 0 && count.gone === count.read) {
    return { gone: true };
  }
  return count.changed > 0 ? { stores: JSON.stringify(stores) } : {};
};
