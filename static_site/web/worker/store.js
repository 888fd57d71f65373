// The browser's storage, which all tabs share. docs/site.md gives its layout.

import { Trouble } from "./messages.js";

/** @import { Changes, Files } from "./mirror.js" */

/** The layout's version. A later layout must carry every file over, in `onupgradeneeded`. */
const LAYOUT = 1;

const FORBIDDEN =
  "This browser does not let the site store anything, so games cannot be saved. " +
  "Allow this site's data, or leave private browsing. The board and the sample review still work.";
const FULL = "Not saved: this browser's storage is full. Export your games, then free some space or delete a few.";
const NEWER = "Your games were saved by a newer version of this site. Close its other tabs, and reload this one.";

export class Store {
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {number | null} The number of writes that had been made when this tab last read or wrote the files. */
  #revision = null;
  /** Why nothing can be stored, if so. */
  trouble = "";

  static async open() {
    const store = new Store();
    await store.#connect();
    return store;
  }

  /**
   * All the player's files, unless this tab has them already.
   * @returns {Promise<Files | null>}
   */
  async readIfChanged() {
    if (!this.#database) await this.#connect();
    if (!this.#database) {
      const known = this.#revision !== null;
      this.#revision = 0;
      return known ? null : new Map();
    }
    try {
      const transaction = this.#database.transaction(["state", "files"]);
      const revision = await revisionIn(transaction);
      if (revision === this.#revision) return null;
      const files = await readAll(transaction.objectStore("files"));
      this.#revision = revision;
      return files;
    } catch (error) {
      this.#database = null;
      throw new Trouble(`Your games could not be read from this browser's storage. Try again. (${error})`);
    }
  }

  /** Make the next read give all the files, because this tab's copy has changes that were not stored. */
  forget() {
    this.#revision = null;
  }

  /**
   * Store all the changes or none. Returns false, with nothing stored, if another tab has written since the last read.
   * @param {Changes} changes
   */
  async write(changes) {
    const revision = this.#revision;
    this.forget();
    if (!this.#database) throw new Trouble(this.trouble);
    try {
      return await this.#commit(this.#database, changes, revision).catch(async (error) => {
        if (!isFull(error) || !this.#database) throw error;
        await this.#clearCache(this.#database); // Saved analysis gives way to games.
        return this.#commit(this.#database, changes, revision);
      });
    } catch (error) {
      throw new Trouble(isFull(error) ? FULL : `Not saved: this browser's storage failed. Try again. (${error})`);
    }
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

  async #connect() {
    try {
      const opening = indexedDB.open("ginreplay", LAYOUT);
      opening.onupgradeneeded = () => {
        for (const name of ["files", "cache", "state"]) opening.result.createObjectStore(name);
      };
      const database = await resultOf(opening);
      // Phones close the connection of a tab in the background, and a newer build may need it closed.
      database.onclose = database.onversionchange = () => {
        database.close();
        this.#database = null;
      };
      this.#database = database;
      this.trouble = "";
      this.forget();
    } catch (error) {
      this.trouble = error instanceof DOMException && error.name === "VersionError" ? NEWER : FORBIDDEN;
    }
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

/** @param {unknown} error */
function isFull(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError";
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
