import type { OriginStorage } from "./bundle.ts";

export interface StorageReading {
  storage: OriginStorage;
  leftOut: string[];
}

/**
 * Runs in the site's tab, out of its scripts' reach, and answers with a {@link StorageReading} as
 * JSON. Chrome copies only this function's text there, so it can use nothing outside itself.
 */
export async function readStorage(origin: string): Promise<string | null> {
  if (location.origin !== origin) return null;

  const items = (storage: Storage) =>
    Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "").map((name) => ({
      name,
      value: storage.getItem(name) ?? "",
    }));

  const result = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
      // A page can hold a database in an upgrade or a transaction for ever.
      setTimeout(() => reject(new Error("the site keeps it busy")), 10_000);
    });

  const base64 = (buffer: ArrayBufferLike, offset = 0, length = buffer.byteLength) =>
    btoa(
      Array.from(new Uint8Array(buffer, offset, length), (b) => String.fromCharCode(b)).join(""),
    );

  const arrayKinds: Record<string, string> = {
    Int8Array: "i8",
    Uint8Array: "ui8",
    Uint8ClampedArray: "ui8c",
    Int16Array: "i16",
    Uint16Array: "ui16",
    Int32Array: "i32",
    Uint32Array: "ui32",
    Float32Array: "f32",
    Float64Array: "f64",
    BigInt64Array: "bi64",
    BigUint64Array: "bui64",
  };

  /** Playwright's tagged form of a structured value. Throws for what that cannot hold. */
  function tagged(value: unknown, ids: Map<object, number>): unknown {
    if (typeof value === "bigint") return { bi: String(value) };
    if (Object.is(value, -0)) return { v: "-0" };
    if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) {
      return value;
    }
    if (typeof value !== "object" || value === null) return { v: String(value) };
    if (value instanceof Date) return { d: value.toJSON() };
    if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
    if (value instanceof ArrayBuffer) return { ab: { b: base64(value) } };
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (ArrayBuffer.isView(value) && arrayKinds[kind]) {
      const b = base64(value.buffer, value.byteOffset, value.byteLength);
      return { ta: { b, k: arrayKinds[kind] } };
    }
    if (ids.has(value)) return { ref: ids.get(value) };
    const id = ids.size + 1;
    ids.set(value, id);
    const inner = (item: unknown) => tagged(item, ids);
    if (Array.isArray(value)) return { a: Array.from(value, inner), id };
    if (value instanceof Set) return { s: [...value].map(inner), id };
    if (value instanceof Map) {
      return { m: [...value].map(([k, v]) => ({ k: inner(k), v: inner(v) })), id };
    }
    if (kind !== "Object") throw new Error(`it holds a ${kind}, which cannot be copied`);
    return { o: Object.entries(value).map(([k, v]) => ({ k, v: inner(v) })), id };
  }

  const keyPath = (path: string | string[] | null) =>
    Array.isArray(path) ? { keyPathArray: path } : { keyPath: path ?? undefined };

  async function readStore(store: IDBObjectStore) {
    const indexes = [...store.indexNames].map((name) => {
      const index = store.index(name);
      return {
        name,
        ...keyPath(index.keyPath),
        multiEntry: index.multiEntry,
        unique: index.unique,
      };
    });
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    const records = values.map((value, at) => ({
      ...(store.keyPath === null && { keyEncoded: tagged(keys[at], new Map()) }),
      valueEncoded: tagged(value, new Map()),
    }));
    const { name, autoIncrement } = store;
    return { name, autoIncrement, ...keyPath(store.keyPath), indexes, records };
  }

  async function readDatabase(name: string) {
    const database = await result(indexedDB.open(name));
    try {
      const stores = [...database.objectStoreNames].map((store) =>
        readStore(database.transaction(store).objectStore(store)),
      );
      return { name, version: database.version, stores: await Promise.all(stores) };
    } finally {
      database.close();
    }
  }

  const reading: StorageReading = {
    storage: {
      origin,
      localStorage: items(localStorage),
      sessionStorage: items(sessionStorage),
      indexedDB: [],
    },
    leftOut: [],
  };
  for (const { name = "" } of await indexedDB.databases()) {
    try {
      reading.storage.indexedDB.push(await readDatabase(name));
    } catch (error) {
      reading.leftOut.push(`Database “${name}” of ${origin}: ${(error as Error).message}.`);
    }
  }
  return JSON.stringify(reading);
}
