// The browser's storage, which all tabs share. docs/games.md gives its layout.

import { Trouble } from "./messages.js";
import { dropAllBuilds, dropPython } from "./room.js";

/** @import { Changes, Files } from "./mirror.js" */

/** The layout's version. A later layout must carry every file over, in `onupgradeneeded`. */
const LAYOUT = 1;
const OPENS_WITHIN = 10_000; // Milliseconds. Safari sometimes never answers.

export class Store {
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {number | null} The number of writes that had been made when this tab last read or wrote the files. */
  #revision = null;

  /** The open database. Throws `Trouble` if there is none to be had. */
  async connect() {
    if (this.#database) return this.#database;
    try {
      const opening = indexedDB.open("ginreplay", LAYOUT);
      opening.onupgradeneeded = () => {
        for (const name of ["files", "cache", "state"]) opening.result.createObjectStore(name);
      };
      const late = new Promise((_, reject) => setTimeout(reject, OPENS_WITHIN, new Trouble("lost")));
      const database = /** @type {IDBDatabase} */ (await Promise.race([resultOf(opening), late]));
      // Phones close the connection of a tab in the background, and a newer build may need it closed.
      database.onclose = database.onversionchange = () => this.#disconnect();
      this.#database = database;
      this.forget();
      return database;
    } catch (error) {
      throw troubleOf(error);
    }
  }

  /** All the player's files, unless this tab has them already. */
  readIfChanged() {
    return this.#reconnecting(async (database) => {
      const transaction = database.transaction(["state", "files"]);
      const revision = await revisionIn(transaction);
      if (revision === this.#revision) return null;
      const files = await readAll(transaction.objectStore("files"));
      this.#revision = revision;
      return files;
    });
  }

  /** Make the next read give all the files, because this tab's copy has changes that were not stored. */
  forget() {
    this.#revision = null;
  }

  /**
   * Store all the changes or none. Returns false, with nothing stored, if another tab has written since the last read.
   * @param {Changes} changes
   */
  write(changes) {
    const revision = this.#revision;
    this.forget();
    return this.#reconnecting(async (database) => {
      for (const makeRoom of [() => this.#clearCache(database), dropPython, dropAllBuilds]) {
        try {
          return await this.#commit(database, changes, revision);
        } catch (error) {
          if (troubleOf(error).trouble !== "full") throw error;
          await makeRoom().catch(() => {}); // The next way may work.
        }
      }
      return this.#commit(database, changes, revision);
    });
  }

  /** @returns {Promise<Files>} */
  async readCache() {
    try {
      return this.#database ? await readAll(this.#database.transaction("cache").objectStore("cache")) : new Map();
    } catch {
      return new Map(); // A cache that fails only costs time.
    }
  }

  /** @param {Changes} changes */
  async writeCache(changes) {
    if (!this.#database || !changes.size) return;
    try {
      const transaction = this.#database.transaction("cache", "readwrite", { durability: "relaxed" });
      apply(changes, transaction.objectStore("cache"));
      await finished(transaction);
    } catch {
      // A cache that fails only costs time.
    }
  }

  /**
   * A connection can die without a word, so work that fails is tried once more on a new one.
   * @template T
   * @param {(database: IDBDatabase) => Promise<T>} work
   */
  async #reconnecting(work) {
    for (let tries = 1; ; tries += 1) {
      try {
        return await work(await this.connect());
      } catch (error) {
        const trouble = troubleOf(error);
        if (trouble.trouble !== "lost") throw trouble;
        this.#disconnect();
        if (tries > 1) throw trouble;
      }
    }
  }

  #disconnect() {
    this.#database?.close();
    this.#database = null;
  }

  /**
   * @param {IDBDatabase} database
   * @param {Changes} changes
   * @param {number | null} expected
   */
  async #commit(database, changes, expected) {
    const transaction = database.transaction(["state", "files"], "readwrite", { durability: "strict" });
    const revision = await revisionIn(transaction);
    if (revision !== expected) return false;
    try {
      apply(changes, transaction.objectStore("files"));
      transaction.objectStore("state").put(revision + 1, "revision");
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await finished(transaction);
    this.#revision = revision + 1;
    return true;
  }

  /** @param {IDBDatabase} database */
  #clearCache(database) {
    const transaction = database.transaction("cache", "readwrite");
    transaction.objectStore("cache").clear();
    return finished(transaction);
  }
}

/** @type {Record<string, import("./messages.js").TroubleName>} */
const TROUBLE_BY_ERROR = { QuotaExceededError: "full", SecurityError: "forbidden", VersionError: "newer" };

/** @param {unknown} error */
function troubleOf(error) {
  if (error instanceof Trouble) return error;
  return new Trouble((error instanceof DOMException && TROUBLE_BY_ERROR[error.name]) || "lost");
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<number>}
 */
async function revisionIn(transaction) {
  return (await resultOf(transaction.objectStore("state").get("revision"))) ?? 0;
}

/**
 * @param {IDBObjectStore} shelf
 * @returns {Promise<Files>}
 */
async function readAll(shelf) {
  const [paths, files] = await Promise.all([resultOf(shelf.getAllKeys()), resultOf(shelf.getAll())]);
  return new Map(paths.map((path, index) => [String(path), files[index]]));
}

/**
 * @param {Changes} changes
 * @param {IDBObjectStore} shelf
 */
function apply(changes, shelf) {
  for (const [path, file] of changes) {
    if (file) shelf.put(file, path);
    else shelf.delete(path);
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function finished(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
