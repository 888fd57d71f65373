// Starts Pyodide with ginreplay in it.

import { download, downloadAll, PYTHON } from "./downloads.js";
import { Trouble } from "./messages.js";

export const DATA_FOLDER = "/data";
export const CACHE_FOLDER = "/cache";
const NOT_READY = 6; // Emscripten's number for EAGAIN.
const TOO_OLD =
  "This browser is too old to run ginreplay, or has too little memory. " +
  "Update it, or open this page in a current Chrome, Edge, Firefox or Safari.";

export async function startPython() {
  const { sizes, nets, lock } = JSON.parse(await (await download("contents.json")).text());
  const [files, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    downloadAll(sizes),
    import(`${PYTHON}pyodide.js`),
    import(`${PYTHON}pyodide.asm.js`),
  ]);
  const loading = {
    indexURL: PYTHON,
    stdLibURL: `${PYTHON}stdlib.zip`,
    packageBaseUrl: PYTHON,
    lockFileContents: lock,
    createPyodideModule,
    env: { GINREPLAY_DATA: DATA_FOLDER, GINREPLAY_CACHE: CACHE_FOLDER },
  };
  const pyodide = await Promise.race([servePyodide(files), loadPyodide(loading)]);
  const packages = await files.get("packages.zip")?.arrayBuffer();
  files.clear();
  pyodide.unpackArchive(packages, "zip", { extractDir: pyodide.pyimport("site").getsitepackages()[0] });
  return new Python(pyodide, nets);
}

/**
 * Give Pyodide the files that were downloaded, whatever type the host called them.
 * It waits for ever if its WebAssembly does not compile, so this rejects then.
 * @param {Map<string, Blob>} files
 * @returns {Promise<never>}
 */
function servePyodide(files) {
  self.fetch = async (address) => new Response(files.get(String(address).replace(PYTHON, "")));
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (response, imports) => {
      const instance = WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
      instance.catch(() => reject(new Trouble(TOO_OLD)));
      return instance;
    };
  });
}

class Python {
  /** @type {Map<string, string>} The paths of the nets that Python has tried to open, by name. */
  #wanted = new Map();
  #warm = false;
  #bridge;

  /**
   * @param {any} pyodide
   * @param {Record<string, string>} nets Their paths, by name.
   */
  constructor(pyodide, nets) {
    this.files = pyodide.FS;
    for (const [name, path] of Object.entries(nets)) this.#standIn(name, path);
    this.#bridge = pyodide.pyimport("bridge");
  }

  /**
   * The app's response, or null if it needs `fetchWantedNets` first: Python cannot wait for a download.
   * @param {string} request
   * @returns {string | null}
   */
  respond(request) {
    this.#wanted.clear();
    const response = this.#bridge.respond(request);
    return this.#wanted.size ? null : response;
  }

  async fetchWantedNets() {
    for (const [name, path] of this.#wanted) {
      const net = new Uint8Array(await (await download(`nets/${name}`)).arrayBuffer());
      this.files.unlink(path);
      this.files.writeFile(path, net, { canOwn: true });
    }
  }

  warmUp() {
    if (!this.#warm) this.#bridge.warm_up();
    this.#warm = true;
  }

  /**
   * An empty file in a net's place, which notes that it is wanted and fails to open.
   * @param {string} name
   * @param {string} path
   */
  #standIn(name, path) {
    this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const file = this.files.create(path);
    const open = () => {
      this.#wanted.set(name, path);
      throw new this.files.ErrnoError(NOT_READY);
    };
    file.stream_ops = { ...file.stream_ops, open };
  }
}
