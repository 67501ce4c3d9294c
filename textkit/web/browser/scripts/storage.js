// The data folder's files in IndexedDB. Each has a stamp, which is new at every write.
// A write goes in only if no stamp has changed since its request began, so two tabs can never undo each other.

import { trouble } from "./troubles.js";

const STORES = ["files", "stamps"];
let opened;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Null where the browser forbids storage: there is then nothing to read, and writing is refused. */
async function open() {
  try {
    const request = indexedDB.open("fengyun", 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    const database = await result(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      opened = null;
    };
    return database;
  } catch (error) {
    if (error.name === "SecurityError" || error.name === "InvalidStateError" || !globalThis.indexedDB) return null;
    throw error;
  }
}

async function begin(mode) {
  const transaction = (await (opened ??= open()))?.transaction(STORES, mode, { durability: "strict" });
  return transaction ? [transaction, ...STORES.map((name) => transaction.objectStore(name))] : [];
}

async function allOf(stamps) {
  const [paths, values] = await Promise.all([result(stamps.getAllKeys()), result(stamps.getAll())]);
  return new Map(paths.map((path, place) => [path, values[place]]));
}

const differing = (these, those) => [...new Set([...these.keys(), ...those.keys()])].filter((path) => these.get(path) !== those.get(path));

async function reading(read) {
  try {
    const [, files, stamps] = await begin("readonly");
    return await read(stamps ? await allOf(stamps) : new Map(), files);
  } catch {
    opened = null;
    throw trouble("unreadable");
  }
}

export const storedPaths = () => reading((stamps) => [...stamps.keys()]);

/** The stamps as they stand, and the changes that bring a holder of `held` up to them. */
export const readSince = (held) =>
  reading(async (stamps, files) => {
    const change = async (path) => [path, stamps.has(path) ? await result(files.get(path)) : null];
    return { stamps, changes: new Map(await Promise.all(differing(held, stamps).map(change))) };
  });

/** Gives the new stamps once the changes are on the disk, or null if another tab wrote first. */
export async function write(held, changes) {
  try {
    const [transaction, files, stamps] = await begin("readwrite");
    if (!transaction) throw trouble("no-storage");
    const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    const now = await allOf(stamps);
    if (differing(held, now).length) return null;
    try {
      for (const [path, file] of changes) put(files, stamps, now, path, file);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    if ((await ended).type === "abort") throw transaction.error;
    return now;
  } catch (error) {
    throw trouble(error?.name === "QuotaExceededError" ? "full" : "no-storage");
  }
}

function put(files, stamps, now, path, file) {
  if (file) {
    now.set(path, crypto.getRandomValues(new Uint32Array(2)).join());
    files.put(file, path);
    stamps.put(now.get(path), path);
  } else {
    now.delete(path);
    files.delete(path);
    stamps.delete(path);
  }
}
