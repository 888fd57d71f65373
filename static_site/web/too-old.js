// Tells a browser that cannot run the site so. It is not a module, and keeps to old syntax, so that any can read it.

(() => {
  // A WebAssembly module with one function type, which returns a vector. The kernels need vectors.
  const withVectors = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);
  const runsPython = typeof WebAssembly === "object" && "Tag" in WebAssembly && WebAssembly.validate(withVectors);
  if (runsPython && typeof Worker === "function" && "toSorted" in Array.prototype) return;

  document.documentElement.dataset.tooOld = "";
  addEventListener("load", () => {
    const message = document.createElement("p");
    message.setAttribute("role", "alert");
    message.style.margin = "2em";
    message.textContent =
      "This browser is too old to run ginreplay, or has WebAssembly switched off. " +
      "Update it, or open this page in a current Chrome, Edge, Firefox or Safari.";
    document.body.textContent = "";
    document.body.appendChild(message);
  });
})();
