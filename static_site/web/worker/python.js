// Starts Pyodide with ginreplay in it.

import { download, downloadAll, downloadContents, PYTHON } from "./downloads.js";
import { Trouble } from "./messages.js";

/** @import { Expected } from "./downloads.js" */

export const DATA_FOLDER = "/data";
export const CACHE_FOLDER = "/cache";
const NOT_READY = 6; // Emscripten's number for EAGAIN.

export async function startPython() {
  const { files: expected, parts, lock } = await downloadContents();
  const files = await downloadAll(Object.entries(expected).filter(([name]) => !(name in parts)));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importBytes(/** @type {ArrayBuffer} */ (files.get(name)))),
  );
  const loading = {
    indexURL: PYTHON,
    stdLibURL: `${PYTHON}stdlib.zip`,
    packageBaseUrl: PYTHON,
    lockFileContents: lock,
    createPyodideModule,
    env: { GINREPLAY_DATA: DATA_FOLDER, GINREPLAY_CACHE: CACHE_FOLDER },
  };
  const pyodide = await Promise.race([servePyodide(files), loadPyodide(loading)]);
  unpack(pyodide, files.get("libraries.zip"));
  unpack(pyodide, files.get("ginreplay.zip"));
  files.clear();
  return new Python(pyodide, parts, expected);
}

/** @param {ArrayBuffer} script */
function importBytes(script) {
  return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

/** @param {any} pyodide @param {ArrayBuffer | undefined} archive */
function unpack(pyodide, archive) {
  pyodide.unpackArchive(archive, "zip", { extractDir: pyodide.pyimport("site").getsitepackages()[0] });
}

/**
 * Give Pyodide the files that were downloaded, whatever type the host called them.
 * It waits for ever if its WebAssembly does not compile, so this rejects then.
 * @param {Map<string, ArrayBuffer>} files
 * @returns {Promise<never>}
 */
function servePyodide(files) {
  self.fetch = async (address) => new Response(files.get(String(address).replace(PYTHON, "")));
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (response, imports) => {
      const instance = WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
      instance.catch(() => reject(new Trouble("tooOld")));
      return instance;
    };
  });
}

class Python {
  /** @type {Set<string>} The parts whose files Python has tried to open. */
  #wanted = new Set();
  #warm = false;
  #pyodide;
  #parts;
  #expected;
  #bridge;

  /**
   * @param {any} pyodide
   * @param {Record<string, string[]>} parts The paths in each archive that is fetched at its first use.
   * @param {Record<string, Expected>} expected
   */
  constructor(pyodide, parts, expected) {
    this.files = pyodide.FS;
    this.#pyodide = pyodide;
    this.#parts = parts;
    this.#expected = expected;
    for (const [part, paths] of Object.entries(parts)) {
      for (const path of paths) this.#standIn(part, path);
    }
    this.#bridge = pyodide.pyimport("bridge");
  }

  /**
   * The app's response, or null if it needs `fetchWantedParts` first: Python cannot wait for a download.
   * @param {{ask: string, language?: string}} request
   * @returns {string | null}
   */
  respond({ language = "en", ...request }) {
    this.#wanted.clear();
    const response = this.#bridge.respond(JSON.stringify(request), language);
    return this.#wanted.size ? null : response;
  }

  async fetchWantedParts() {
    for (const part of this.#wanted) {
      const archive = await download(part, this.#expected[part]);
      for (const path of this.#parts[part]) this.files.unlink(path);
      unpack(this.#pyodide, archive);
    }
  }

  warmUp() {
    if (!this.#warm) this.#bridge.warm_up();
    this.#warm = true;
  }

  /**
   * An empty file in the place of one of a part's, which notes that the part is wanted and fails to open.
   * @param {string} part
   * @param {string} path
   */
  #standIn(part, path) {
    this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const file = this.files.create(path);
    const open = () => {
      this.#wanted.add(part);
      throw new this.files.ErrnoError(NOT_READY);
    };
    file.stream_ops = { ...file.stream_ops, open };
  }
}
