/** What is kept in the browser, apart for each account. */

/** @import {Store} from "./outbox.js" */

const TABLE = "entries";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} account @returns {Store} */
export function outboxStore(account) {
  const database = (async () => {
    const opening = indexedDB.open(`normapp-outbox-${account}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "id" });
    return result(opening);
  })();

  /** @param {(table: IDBObjectStore) => void} change */
  async function write(change) {
    const transaction = (await database).transaction(TABLE, "readwrite");
    change(transaction.objectStore(TABLE));
    // Left to itself, a transaction commits only if the page lives to see its request succeed.
    transaction.commit();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  return {
    all: async () => result((await database).transaction(TABLE).objectStore(TABLE).getAll()),
    put: (entry) => write((table) => table.put(entry)),
    remove: (id) => write((table) => table.delete(id)),
  };
}

/**
 * A JSON value that is a convenience: a browser that refuses to keep it stops nothing.
 * @param {"localStorage" | "sessionStorage"} area @param {string} name
 * @param {number} [redaction] The latest one. Reading deletes a value from before it.
 */
export function keepsake(area, name, redaction = 0) {
  const key = `normapp-${name}`;
  return {
    read() {
      try {
        const kept = JSON.parse(window[area].getItem(key) ?? "{}");
        if (kept.redaction >= redaction) return kept.value;
        window[area].removeItem(key);
      } catch {}
    },
    /** @param {unknown} value Undefined forgets it. */
    write(value) {
      try {
        window[area].removeItem(key);
        if (value !== undefined) window[area].setItem(key, JSON.stringify({ value, redaction }));
      } catch {}
    },
  };
}
