/**
 * Writes storage in a top-level document of exactly one origin.
 *
 * With `onArrival` it runs before the page's scripts. Java removes it once a tab has arrived; a page
 * that reloads faster than that is recognised by coming from its own origin, and is left alone.
 *
 * @param {{origin: string, changes: import("./storage").Change[], onArrival: boolean}} order
 * @returns {Promise<"written" | "elsewhere" | "blocked" | `refused ${string}`>}
 */
async ({ origin, changes, onArrival }) => {
  if (window !== window.top || location.origin !== origin) {
    return "elsewhere";
  }
  // The browser gives this time only if the document before was of the same origin.
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (onArrival && load?.unloadEventStart > 0) {
    return "written";
  }

  const BLOCKED = Symbol();
  const BLOCKED_GRACE_MS = 2000;

  /** @param {string} text */
  const bytes = (text) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0)).buffer;

  /**
   * Reads the tagged form that Playwright gives to values that JSON cannot hold.
   *
   * @param {any} node
   * @param {Map<number, unknown>} seen
   * @returns {any}
   */
  const decode = (node, seen = new Map()) => {
    if (typeof node !== "object" || node === null) {
      return node;
    }
    /** @param {unknown} child */
    const inner = (child) => decode(child, seen);
    /** @type {<T>(container: T) => T} */
    const remember = (container) => (seen.set(node.id, container), container);
    if ("ref" in node) return seen.get(node.ref);
    if ("v" in node) return node.v === "null" ? null : node.v === "undefined" ? undefined : +node.v;
    if ("d" in node) return new Date(node.d);
    if ("bi" in node) return BigInt(node.bi);
    if ("r" in node) return new RegExp(node.r.p, node.r.f);
    if ("e" in node) return Object.assign(new Error(node.e.m), { name: node.e.n });
    if ("ab" in node) return bytes(node.ab.b);
    if ("ta" in node) {
      const [, big, unsigned, kind, bits, clamped] =
        /(b?)(u?)([if])(\d+)(c?)/.exec(node.ta.k) ?? [];
      const element = kind === "f" ? "Float" : unsigned ? "Uint" : "Int";
      const type = `${big && "Big"}${element}${bits}${clamped && "Clamped"}Array`;
      return new (Reflect.get(window, type))(bytes(node.ta.b));
    }
    if ("a" in node) {
      const list = remember(/** @type {unknown[]} */ ([]));
      for (const item of node.a) list.push(inner(item));
      return list;
    }
    if ("s" in node) {
      const set = remember(new Set());
      for (const item of node.s) set.add(inner(item));
      return set;
    }
    if ("m" in node) {
      const map = remember(new Map());
      for (const { k, v } of node.m) map.set(inner(k), inner(v));
      return map;
    }
    const object = remember({});
    for (const { k, v } of node.o ?? []) {
      Object.defineProperty(object, k, { value: inner(v), enumerable: true });
    }
    return object;
  };

  /** @param {import("./storage").StoredRecord} record */
  const valueOf = (record) => ("value" in record ? record.value : decode(record.valueEncoded));

  /**
   * @param {IDBTransaction} transaction
   * @param {import("./storage").Store} spec
   * @param {import("./storage").Store | undefined} was
   */
  const fill = (transaction, spec, was) => {
    const store = transaction.objectStore(spec.name);
    const put = () => {
      for (const record of spec.records ?? []) {
        const key = store.keyPath === null ? (record.key ?? decode(record.keyEncoded)) : undefined;
        store.put(valueOf(record), key);
      }
    };
    if (!was) {
      put();
      return;
    }
    const all = store.getAll();
    all.onsuccess = () => {
      const present = new Set(all.result.map((value) => JSON.stringify(value)));
      if (was.records?.every((record) => present.has(JSON.stringify(valueOf(record))))) {
        put();
      }
    };
  };

  /**
   * The request is made before the page can make its own, so the page's waits behind it, and the
   * transaction exists before the page's connection does.
   *
   * @param {string} name
   * @param {import("./storage").Database} database
   * @param {import("./storage").Database | undefined} was
   * @param {number | undefined} version
   * @returns {Promise<unknown>}
   */
  const restore = (name, database, was, version) =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(name, version);
      let abandoned = false;
      let timer = 0;
      request.onblocked = () => {
        timer = setTimeout(() => ((abandoned = true), reject(BLOCKED)), BLOCKED_GRACE_MS);
      };
      request.onupgradeneeded = () => {
        clearTimeout(timer);
        // A renewal must not bring back a database that the page has deleted.
        if (abandoned || was) {
          request.transaction?.abort();
          return;
        }
        for (const spec of database.stores) {
          if (!request.result.objectStoreNames.contains(spec.name)) {
            const store = request.result.createObjectStore(spec.name, {
              keyPath: spec.keyPathArray ?? spec.keyPath,
              autoIncrement: spec.autoIncrement,
            });
            for (const index of spec.indexes ?? []) {
              store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? "", index);
            }
          }
        }
      };
      request.onerror = (event) => {
        event.preventDefault();
        if (request.error?.name === "VersionError") {
          resolve(restore(name, database, was, undefined));
        } else if (was) {
          resolve(undefined);
        } else {
          reject(request.error);
        }
      };
      request.onsuccess = () => {
        try {
          if (database.stores.length === 0) {
            resolve(undefined);
            return;
          }
          const names = database.stores.map((spec) => spec.name);
          const transaction = request.result.transaction(names, "readwrite");
          transaction.oncomplete = resolve;
          transaction.onabort = () => reject(transaction.error);
          for (const spec of database.stores) {
            fill(
              transaction,
              spec,
              was?.stores.find((old) => old.name === spec.name),
            );
          }
        } catch (error) {
          reject(error);
        } finally {
          request.result.close();
        }
      };
    });

  /** @param {import("./storage").Change} change */
  const write = async ({ kind, name, value, was }) => {
    if (kind === "DATABASE") {
      const database = JSON.parse(value);
      await restore(name, database, was && JSON.parse(was), was ? undefined : database.version);
      return;
    }
    const storage = kind === "LOCAL" ? localStorage : sessionStorage;
    if (was === undefined || storage.getItem(name) === was) {
      storage.setItem(name, value);
    }
  };

  // Nothing is awaited before this line, so every write has begun when the page's scripts start.
  const results = await Promise.allSettled(changes.map(write));
  const failed = results.findIndex((result) => result.status === "rejected");
  if (failed < 0) {
    return "written";
  }
  const { reason } = /** @type {PromiseRejectedResult} */ (results[failed]);
  const what = `${changes[failed].name} (${reason?.name ?? "blocked"})`;
  if (onArrival) {
    console.error(`Usher could not write ${what} to the storage of ${origin}.`);
  }
  return reason === BLOCKED ? "blocked" : `refused ${what}`;
};
