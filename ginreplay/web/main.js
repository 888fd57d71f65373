// The shell. The address, `#NAME` or `#NAME=ARGUMENT`, says which screen is shown.

import { html, redraw } from "./common/dom.js";
import { themeButton } from "./common/theme.js";
import { byId, failureView, progressView, setTitle } from "./shell/notices.js";
import { Failure } from "./shell/requests.js";
import { onStatus } from "./transport.js";

/**
 * A screen may return a function, which is then given each new argument in place of showing the screen afresh.
 * @typedef {(argument: string) => unknown} Update
 * @typedef {{show: (root: HTMLElement, argument: string, signal: AbortSignal) => unknown}} Screen
 */

const BOARD = { title: "Board", module: "./board/screen.js", link: "#board" };

/** @type {Record<string, {title: string, module: string, link?: string}>} */
const SCREENS = {
  home: { title: "Home", module: "./home/screen.js" },
  rules: { title: "The rules", module: "./home/rules.js" },
  follow: { title: "Follow a game", module: "./follow/screen.js", link: "#follow" },
  play: { title: "Play", module: "./play/screen.js", link: "#play" },
  review: { title: "Review", module: "./review/screen.js" },
  board: BOARD,
  position: BOARD,
  train: { title: "Train", module: "./train/screen.js", link: "#train" },
  progress: { title: "Progress", module: "./progress/screen.js", link: "#progress" },
  strategy: { title: "Strategy", module: "./strategy/screen.js" },
};

/** @type {{module?: string, leave: AbortController, update?: Update} | undefined} */
let shown;

function route() {
  const [, name, argument] = /** @type {string[]} */ (location.hash.match(/^#?([^=]*)=?(.*)$/s));
  const screen = Object.hasOwn(SCREENS, name || "home") ? SCREENS[name || "home"] : undefined;
  if (shown?.update && shown.module === screen?.module) shown.update(argument);
  else open(screen, argument);
}

/** @param {typeof SCREENS[string] | undefined} screen @param {string} argument */
async function open(screen, argument) {
  const first = !shown;
  shown?.leave.abort();
  shown = { module: screen?.module, leave: new AbortController() };
  const opened = shown;
  const root = /** @type {HTMLElement} */ (html("div"));
  byId("screen").replaceChildren(root);
  if (!first) byId("screen").focus({ preventScroll: true });
  scrollTo(0, 0);
  setTitle(screen?.title ?? "No such page");
  for (const link of byId("bar").querySelectorAll("nav a")) {
    link.setAttribute("aria-current", String(link.getAttribute("href") === screen?.link));
  }
  try {
    if (!screen) throw new Failure({ kind: "missing", message: "there is no such page" });
    const { show } = /** @type {Screen} */ (await import(screen.module).catch(unreachable));
    if (opened.leave.signal.aborted) return;
    const update = await show(root, argument, opened.leave.signal);
    if (typeof update === "function") opened.update = /** @type {Update} */ (update);
  } catch (error) {
    const missing = error instanceof Failure && error.kind === "missing";
    root.replaceChildren(
      html("h1.spoken", document.title),
      failureView(error, missing ? undefined : () => location.reload()),
      html("a.button", { href: "#home" }, "Home"),
    );
  }
}

/** @param {Error} error @returns {never} */
function unreachable(error) {
  const mend = "if ginreplay has stopped, start it again. Your games are saved";
  throw new Failure({ kind: "lost", message: "this screen could not be loaded", mend, details: [error.message] });
}

/** @param {{text: string, fraction?: number | null}} status */
const statusView = ({ text, fraction }) =>
  fraction === undefined ? html("p.panel.failure", text) : progressView(text, fraction);

onStatus((status) => redraw(byId("status"), status && statusView(status)));
byId("bar").append(themeButton());
addEventListener("hashchange", route);
route();
