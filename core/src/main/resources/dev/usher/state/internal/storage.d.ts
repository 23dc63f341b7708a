/** The shapes that the storage scripts share. IndexedDB follows Playwright's storage state. */

export interface StoredRecord {
  key?: IDBValidKey;
  keyEncoded?: unknown;
  value?: unknown;
  valueEncoded?: unknown;
}

export interface KeyPath {
  keyPath?: string;
  keyPathArray?: string[];
}

export interface Store extends KeyPath {
  name: string;
  autoIncrement?: boolean;
  indexes?: (KeyPath & { name: string; unique?: boolean; multiEntry?: boolean })[];
  records?: StoredRecord[];
}

export interface Database {
  version: number;
  stores: Store[];
}

/** One item to write. With `was`, it is written only over that value. */
export interface Change {
  kind: "LOCAL" | "SESSION" | "DATABASE";
  name: string;
  value: string;
  was?: string;
}
