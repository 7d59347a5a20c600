// Tells of changes to what a page keeps in the browser. `sessionStorage` ends with its tab, and so keeps nothing.

import { wrap } from "../wrap";
import { LONGEST_BODY, quietly, type Reporter } from "./notes";

const { apply } = Reflect;
const { stringify } = JSON;
/** Kept around a change, so that a hidden value at its edge is still whole when it is masked. */
const MARGIN = 2_000;

/** Both texts without most of what they share at their ends. */
function narrowed(before: string, after: string): string[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head += 1;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail += 1;
  const start = Math.max(head - MARGIN, 0);
  return [before, after].map((text) => text.slice(start, Math.min(text.length - tail + MARGIN, start + LONGEST_BODY)));
}

function tellChange({ origin, tell }: Reporter, url: string, was: string, is: string, removes: boolean): void {
  const { deed, isSequel } = origin();
  const [before, after] = narrowed(was, is);
  // What follows from a server's answer is a copy of what the server holds.
  if (!isSequel) tell({ about: "stored", url, deed, before, after, removes });
}

export function watchDatabases(reporter: Reporter): void {
  const watch = (owner: object, names: string[], storeOf: (self: never) => IDBObjectStore) => {
    for (const name of names) {
      wrap(owner, name, (call, self, args) => {
        const request = apply(call, self, args);
        quietly(() => {
          const store = storeOf(self as never);
          const url = `indexedDB:${store.transaction.db.name}/${store.name}`;
          tellChange(reporter, url, "", stringify(args[0]) ?? "", name === "delete" || name === "clear");
        });
        return request;
      });
    }
  };
  watch(IDBObjectStore.prototype, ["add", "put", "delete", "clear"], (store: IDBObjectStore) => store);
  watch(IDBCursor.prototype, ["update", "delete"], ({ source }: IDBCursor) =>
    source instanceof IDBIndex ? source.objectStore : source,
  );
}

/** An assignment to a key cannot be hooked, so the storage is also compared with what it held when an action began. */
export function watchLocalStorage(reporter: Reporter): { remember(): void; compare(): void } {
  const { getItem } = Storage.prototype;
  const read = (key: string) => apply(getItem, localStorage, [key]) as string | null;
  let known: Map<string, string | null> | undefined;

  function notice(key: string, was: string | null): void {
    const is = read(key);
    known?.set(key, is);
    if (is !== was) tellChange(reporter, `localStorage:${key}`, was ?? "", is ?? "", is === null);
  }

  for (const name of ["setItem", "removeItem", "clear"]) {
    wrap(Storage.prototype, name, (call, self, args) => {
      const held = quietly(() => {
        const keys = self !== localStorage ? [] : name === "clear" ? Object.keys(localStorage) : [String(args[0])];
        return keys.map((key) => [key, read(key)] as const);
      });
      const result = apply(call, self, args);
      for (const [key, was] of held ?? []) quietly(() => notice(key, was));
      return result;
    });
  }
  addEventListener("storage", ({ key, storageArea }) => {
    if (key !== null && storageArea === localStorage) known?.set(key, read(key));
  });

  return {
    remember() {
      known = quietly(() => new Map(Object.keys(localStorage).map((key) => [key, read(key)])));
    },
    compare() {
      const before = known;
      known = undefined;
      if (!before) return;
      for (const key of new Set([...before.keys(), ...Object.keys(localStorage)])) notice(key, before.get(key) ?? null);
    },
  };
}
