// A folder in Python's file system, which lives in memory, and what has changed in it.

/**
 * @typedef {{bytes: Uint8Array, modified: number}} StoredFile
 * @typedef {Map<string, StoredFile>} Files By path within the folder.
 * @typedef {Map<string, StoredFile | null>} Changes The same, with null for a file that is gone.
 */

export class Mirror {
  /** @type {Map<string, string>} Each file's stamp when it was last looked at. */
  #stamps = new Map();

  /**
   * @param {any} system Emscripten's file system.
   * @param {string} folder
   */
  constructor(system, folder) {
    this.system = system;
    this.folder = folder;
    system.mkdirTree(folder);
  }

  /** @param {Files} files */
  replace(files) {
    for (const path of this.#look().keys()) this.system.unlink(`${this.folder}/${path}`);
    for (const [path, { bytes, modified }] of files) {
      const whole = `${this.folder}/${path}`;
      this.system.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
      this.system.writeFile(whole, bytes, { canOwn: true });
      this.system.utime(whole, modified, modified);
    }
    this.#stamps = this.#look();
  }

  /** What has changed since the last call. */
  takeChanges() {
    const stamps = this.#look();
    /** @type {Changes} */
    const changes = new Map();
    for (const path of this.#stamps.keys()) {
      if (!stamps.has(path)) changes.set(path, null);
    }
    for (const [path, stamp] of stamps) {
      if (this.#stamps.get(path) !== stamp) changes.set(path, this.#read(path));
    }
    this.#stamps = stamps;
    return changes;
  }

  /** @param {string} path */
  #read(path) {
    const whole = `${this.folder}/${path}`;
    return { bytes: this.system.readFile(whole), modified: this.system.stat(whole).mtime.getTime() };
  }

  /** Every file's stamp. Locks and drafts are hidden files, and are not the player's data. */
  #look(within = "", stamps = /** @type {Map<string, string>} */ (new Map())) {
    for (const name of this.system.readdir(`${this.folder}/${within}`)) {
      if (name.startsWith(".") || name.endsWith(".lock")) continue;
      const { mode, ino, size, mtime } = this.system.stat(`${this.folder}/${within}${name}`);
      if (this.system.isDir(mode)) this.#look(`${within}${name}/`, stamps);
      else stamps.set(within + name, `${ino} ${size} ${mtime.getTime()}`);
    }
    return stamps;
  }
}
