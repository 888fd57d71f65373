// Compiles each .py file under a folder to a .pyc beside it: node bytecode.js PYODIDE_ADDRESS FOLDER
// Pyodide does the compiling, because bytecode belongs to one version of Python.

export {};

const [pyodideAddress, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pyodideAddress);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/source", folder);

const compileall = pyodide.pyimport("compileall");
const { UNCHECKED_HASH } = pyodide.pyimport("py_compile").PycInvalidationMode;
// Tracebacks then name the files where the browser has them.
const options = { quiet: 1, legacy: true, stripdir: "/source", prependdir: "/", invalidation_mode: UNCHECKED_HASH };
if (!compileall.compile_dir.callKwargs("/source", options)) throw new Error("a file did not compile");
