// The documents on disk. IndexedDB has room for long games, and runs one tab's change at a time.

import { FOLDER } from "../storage.js";

export const DATABASE = `rangeband:${FOLDER}`;
const STORE = "documents";
let database = null;

export async function openDatabase() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
  database = await resultOf(request);
}

export const readAll = () => resultOf(storeFor("readonly").getAll());

export const readOne = (id) => resultOf(storeFor("readonly").get(id));

export const erase = (id) => resultOf(storeFor("readwrite").delete(id));

/** Stores what `change` makes of the stored document, and gives that once it is safely written. */
export function rewrite(id, change) {
  return new Promise((resolve, reject) => {
    const store = storeFor("readwrite");
    store.get(id).onsuccess = ({ target }) => {
      const doc = change(target.result);
      store.put(doc);
      store.transaction.oncomplete = () => resolve(doc);
    };
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}

function storeFor(mode) {
  return database.transaction(STORE, mode).objectStore(STORE);
}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
