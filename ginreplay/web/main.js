// The shell. The address, `#NAME` or `#NAME=ARGUMENT`, says which screen is shown.

import { html, redraw } from "./common/dom.js";
import { language, tr } from "./common/language.js";
import { themeButton } from "./common/theme.js";
import { byId, failureView, progressView, setTitle } from "./shell/notices.js";
import { Failure } from "./shell/requests.js";
import { ignoreDoubleTaps } from "./shell/taps.js";
import { onStatus, where } from "./transport.js";

/**
 * A screen may return a function, which is then given each new argument in place of showing the screen afresh.
 * That returns false for an argument which it cannot follow.
 * @typedef {(argument: string) => unknown} Update
 * @typedef {{show: (root: HTMLElement, argument: string, signal: AbortSignal) => unknown}} Screen
 */

const DOWNLOAD_TIME = 20_000; // Milliseconds for a screen's modules, after which the connection has stalled.
const BOARD = { title: tr("Board"), module: "./board/screen.js", link: "#board" };

/** @type {Record<string, {title: string, module: string, link?: string}>} */
const SCREENS = {
  home: { title: tr("Home"), module: "./home/screen.js" },
  rules: { title: tr("The rules"), module: "./home/rules.js" },
  follow: { title: tr("Follow a game"), module: "./follow/screen.js", link: "#follow" },
  play: { title: tr("Play"), module: "./play/screen.js", link: "#play" },
  review: { title: tr("Review"), module: "./review/screen.js" },
  video: { title: tr("Recording"), module: "./video/screen.js" },
  board: BOARD,
  position: BOARD,
  train: { title: tr("Train"), module: "./train/screen.js", link: "#train" },
  progress: { title: tr("Progress"), module: "./progress/screen.js", link: "#progress" },
  strategy: { title: tr("Strategy"), module: "./strategy/screen.js" },
};
const TABS = {
  follow: tr("Follow"),
  play: tr("Play"),
  board: tr("Board"),
  train: tr("Train"),
  progress: tr("Progress"),
};

/** @type {{module?: string, leave: AbortController, update?: Update} | undefined} */
let shown;

function route() {
  const [, name, argument] = /** @type {string[]} */ (location.hash.match(/^#?([^=]*)=?(.*)$/s));
  const screen = Object.hasOwn(SCREENS, name || "home") ? SCREENS[name || "home"] : undefined;
  const followed = shown?.update && shown.module === screen?.module && shown.update(argument) !== false;
  if (!followed) open(screen, argument);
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
  setTitle(screen?.title ?? tr("No such page"));
  for (const link of byId("bar").querySelectorAll("nav a")) {
    link.setAttribute("aria-current", String(link.getAttribute("href") === screen?.link));
  }
  try {
    if (!screen) throw new Failure({ kind: "missing", message: tr("There is no such page.") });
    const { show } = await download(screen.module);
    if (opened.leave.signal.aborted) return;
    const update = await show(root, argument, opened.leave.signal);
    if (typeof update === "function") opened.update = /** @type {Update} */ (update);
  } catch (error) {
    const missing = error instanceof Failure && error.kind === "missing";
    root.replaceChildren(
      html("h1.spoken", document.title),
      failureView(error, missing ? undefined : () => location.reload()),
      html("a.button", { href: "#home" }, tr("Home")),
    );
  }
}

/** @param {string} module @returns {Promise<Screen>} */
function download(module) {
  const stalled = new Promise((_, reject) => setTimeout(reject, DOWNLOAD_TIME));
  return Promise.race([import(module), stalled]).catch(() => {
    const mend = where.site
      ? tr("Check the connection. Your games are saved.")
      : tr("If ginreplay has stopped, start it again. Your games are saved.");
    throw new Failure({ kind: "lost", message: tr("This screen could not be loaded."), mend });
  });
}

/** @param {{text: string, fraction?: number | null}} status */
const statusView = ({ text, fraction }) =>
  fraction === undefined ? html("p.panel.failure", text) : progressView(text, fraction);

onStatus((status) => redraw(byId("status"), status && statusView(status)));
document.documentElement.lang = language;
const tabs = Object.entries(TABS).map(([name, label]) => html("a", { href: `#${name}` }, label));
byId("bar").querySelector(".brand")?.setAttribute("aria-label", tr("ginreplay, home"));
byId("bar").append(html("nav", { "aria-label": tr("Screens") }, tabs), themeButton());
ignoreDoubleTaps();
addEventListener("hashchange", route);
route();
