// What every screen tells the player in the same way: failures, progress and passing news.

import { capital, html, prose } from "../common/dom.js";
import { tr } from "../common/language.js";
import { Failure } from "./requests.js";

const TOAST_TIME = 8000; // Milliseconds: long enough to read a line and reach its button.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} words Python's causes and mends come as clauses. */
export const asSentence = (words) =>
  capital(!words || /[.!?。！？]$/.test(words) ? words : tr("{clause}.", { clause: words }));

/** @param {unknown} error @param {() => void} [retry] */
export function failureView(error, retry) {
  const { message, mend, details } =
    error instanceof Failure
      ? error
      : { message: tr("This screen could not be shown."), mend: "", details: [`${error}`] };
  return html(
    "section.panel.failure",
    { role: "alert" },
    html("p", html("strong", prose(asSentence(message))), " ", prose(asSentence(mend))),
    details.length > 0 && html("pre", { tabindex: 0 }, details.join("\n")),
    retry && html("button.button", { onclick: () => retry() }, tr("Try again")),
  );
}

/** @param {string} text @param {number | null} [fraction] Left out where it is not known. */
export function progressView(text, fraction) {
  return html("div.waiting", html("p", text), html("progress", { "aria-label": text, value: fraction }));
}

let toastTimer = 0;

/** @param {string} text @param {{label: string, run: () => void}} [action] */
export function toast(text, action) {
  const clear = () => byId("toast").replaceChildren();
  const act = () => {
    clear();
    action?.run();
  };
  byId("toast").replaceChildren(html("p", text, action && html("button", { onclick: act }, action.label)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clear, TOAST_TIME);
}

/** @param {string} text For screen readers. */
export function announce(text) {
  byId("spoken").textContent = text;
}

/** @param {string} text */
export function setTitle(text) {
  document.title = `${text} · ginreplay`;
}
