// Says why the app cannot start. The build puts it inside the page, so that it runs even if no other file arrives.
// It keeps to old syntax, so that any browser can read it.

(() => {
  const STALLED_AFTER = 20000; // Milliseconds in which no file has arrived.
  const flags = document.documentElement.dataset;
  /** @type {Record<string, Record<string, string>>} The build puts each language's sentences here. */
  const WORDINGS = { en: {} };

  /** As common/language.js chooses it. */
  function chosenLanguage() {
    let tags = navigator.languages.slice();
    try {
      tags = [localStorage.getItem("ginreplay-language") || ""].concat(tags);
    } catch (_) {
      // With no storage, nothing was chosen.
    }
    return tags.map((tag) => (tag in WORDINGS ? tag : tag.split("-")[0])).find((code) => code in WORDINGS) || "en";
  }

  /** @param {string} message */
  const tr = (message) => WORDINGS[chosenLanguage()][message] || message;

  /** Chrome and Edge 120, Firefox 121 and Safari 16.4 are the first to have all of this. */
  function isRecent() {
    // A WebAssembly module with one function type, which returns a vector. The kernels need vectors.
    const withVectors = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);
    const runsPython = typeof WebAssembly === "object" && "Tag" in WebAssembly && WebAssembly.validate(withVectors);
    const runsScripts = "toSorted" in Array.prototype && "ariaDisabled" in Element.prototype;
    return runsPython && runsScripts && CSS.supports("selector(:has(a))") && CSS.supports("mask", "none");
  }

  /** @param {string} text */
  function replacePage(text) {
    const message = document.createElement("p");
    message.setAttribute("role", "alert");
    message.lang = chosenLanguage();
    message.style.margin = "2em";
    message.textContent = text;
    document.body.textContent = "";
    return document.body.appendChild(message);
  }

  function offerRetry() {
    if ("started" in flags) return;
    stop(); // A stylesheet that is still awaited would keep the page blank.
    const retry = document.createElement("button");
    retry.className = "button";
    retry.textContent = tr("Try again");
    retry.onclick = () => location.reload();
    const text = tr("ginreplay could not be downloaded. Check the connection, and try again.");
    replacePage(`${text} `).appendChild(retry);
  }

  if (!isRecent()) {
    flags.tooOld = "";
    const text = tr(
      "This browser is too old to run ginreplay, or has WebAssembly switched off. Update it, or open this page in a current Chrome, Edge, Firefox or Safari.",
    );
    addEventListener("load", () => replacePage(text));
    return;
  }

  let timer = setTimeout(offerRetry, STALLED_AFTER);
  new PerformanceObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(offerRetry, STALLED_AFTER);
  }).observe({ type: "resource" });

  /** @param {Event} event */
  function onError({ target }) {
    if (!(target instanceof Element && target.matches("script, link[rel=stylesheet]"))) return;
    if (document.readyState === "loading") document.addEventListener("readystatechange", offerRetry, { once: true });
    else offerRetry();
  }
  addEventListener("error", onError, true);
})();
