// A review, mounted in any element. What the reader does changes the `Reader`, and the review is drawn again.

import { html, isForOthers, redraw } from "../common/dom.js";
import { tr } from "../common/language.js";
import { oneColumn, reveal } from "../common/layout.js";
import { keepInTab, keptInTab, remember } from "../common/memory.js";
import { isReturning, keepScroll, rewriteHistory } from "../common/scrolling.js";
import { toggleTheme } from "../common/theme.js";
import { keyOf } from "../common/typing.js";
import { verdictWords } from "../common/verdict.js";
import { centreStrip } from "./controls.js";
import { problemsView } from "./problems.js";
import { Reader, SUMMARY } from "./reader.js";
import { fullName } from "./steps.js";
import { summaryView } from "./summary.js";
import { turnView } from "./turn.js";

/** @import { Child } from "../common/dom.js" */
/** @import { DecisionJson, ReviewJson } from "#python" */
/** @import { Step } from "./steps.js" */

/**
 * @typedef {object} Settings
 * @property {string} [place] Where to start, such as "summary", "m1-r2" or "m1-r2-t5?no-spoilers".
 * @property {(place: string) => string} [address] The link to a place. When it is followed, call `show`.
 * @property {string} [headline] Sums up a game of so many rounds, which may go on after its match is won.
 * @property {boolean} [embedded] Below something else, so it leaves the title alone and never scrolls to the top.
 * @property {(position: string) => string} [boardAddress] Lets each turn be opened on the board.
 * @property {(step: Step, text: string) => Promise<unknown>} [onnote] Lets each turn take a note.
 * @property {(decision: DecisionJson) => Promise<unknown>} [explain] Fills in the reasons that a long review leaves out.
 * @property {Child} [before] Starts the review's own bar.
 * @property {Child} [after] Ends it.
 */

const NO_SPOILERS = "?no-spoilers";

/**
 * @param {HTMLElement} element
 * @param {ReviewJson} review
 * @param {Settings} [settings]
 */
export function mountReview(element, review, settings = {}) {
  const { embedded, address = (place) => `#${place}` } = settings;
  /** `#review=` in the app, and nothing on the report page. */
  const screenName = address("").match(/^#\w+=/)?.[0] ?? "";
  const mounted = new AbortController();
  const { signal } = mounted;
  const settleScroll = keepScroll(signal);
  const reader = new Reader(review, settings, { draw, go, link });
  const view = html("div.review");
  const spoken = html("p.spoken", { "aria-live": "polite" });
  /** @type {string | undefined} Where the Turns tab leads. */
  let lastStep;

  /** The address carries the switch, so that a link can be sent as a puzzle. */
  const ownAddress = () => address(reader.place + (reader.noSpoilers ? NO_SPOILERS : ""));

  /** @param {string} [focusKey] */
  function draw(focusKey) {
    const { step } = reader;
    lastStep = step?.id ?? lastStep;
    redraw(view, [bar(), problemsView(reader), step ? turnView(step, reader) : summaryView(reader), keys()], focusKey);
    centreStrip(view);
    const name = step ? fullName(step) : tr("Summary");
    const said = step?.decision && reader.isOpen(step) ? `${name}. ${verdictWords(step.decision)}` : name;
    if (spoken.textContent !== said) spoken.textContent = said;
    if (!embedded) document.title = `${name} · ginreplay`;
    keepInTab("no-spoilers", reader.noSpoilers);
    keepInTab(`picks${address("")}`, [...reader.picks]);
    // A late answer can redraw just after a link to another screen was followed, and must not undo that.
    const stillHere = location.hash.startsWith(screenName);
    if (stillHere && location.hash !== ownAddress()) rewriteHistory(history.state, ownAddress());
  }

  /**
   * @param {string} id
   * @param {boolean} fromTop From one step to another the page may stay where it is, to follow the chart or the grid.
   */
  function arrive(id, fromTop) {
    const wasAtStep = Boolean(reader.step);
    reader.moveTo(id);
    draw();
    const top = fromTop || !wasAtStep || !reader.step;
    const returning = isReturning();
    settleScroll(top && !embedded);
    if (top && embedded && !returning) reveal(view.firstElementChild);
  }

  /**
   * Follow the address. An entry of the history keeps the switch as it once was, so only a fresh link turns it on.
   * @param {string} place
   */
  function show(place) {
    if (place.endsWith(NO_SPOILERS) && !isReturning()) reader.noSpoilers = true;
    arrive(place.split("?")[0] || firstPlace(reader), true);
  }

  /** @param {string} id */
  function go(id, fromTop = false) {
    if (id !== reader.place) {
      try {
        history.pushState(null, "", address(id));
      } catch {
        location.hash = address(id); // Safari limits how fast entries are pushed.
      }
    }
    arrive(id, fromTop);
  }

  /** @param {string} id */
  function link(id) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(id, true);
    };
    return { href: address(id), onclick };
  }

  function toggleSpoilers() {
    reader.noSpoilers = !reader.noSpoilers;
    remember("no-spoilers", `${reader.noSpoilers}`);
    draw();
  }

  function bar() {
    const turns = lastStep ?? reader.steps[0]?.id;
    const switchAttributes = { type: "button", role: "switch", "aria-checked": reader.noSpoilers };
    return html(
      "div.bar.views",
      settings.before,
      html(
        "nav",
        { "aria-label": tr("Review") },
        html("a", link(SUMMARY), { "data-key": "summary", "aria-current": !reader.step }, tr("Summary")),
        turns && html("a", link(turns), { "data-key": "turns", "aria-current": Boolean(reader.step) }, tr("Turns")),
      ),
      html("button.switch", switchAttributes, { "data-key": "spoilers", onclick: toggleSpoilers }, tr("No spoilers")),
      settings.after,
    );
  }

  /** @param {keyof Reader["neighbours"]} way */
  const toward = (way) => () => {
    const step = reader.neighbours[way];
    if (step) go(step.id);
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    arrowleft: toward("back"),
    arrowright: toward("next"),
    "[": toward("roundBack"),
    "]": toward("nextRound"),
    p: toward("mistakeBack"),
    n: toward("nextMistake"),
    s: () => go(SUMMARY),
    h: toggleSpoilers,
    t: toggleTheme,
  };

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const action = actions[keyOf(event).toLowerCase()];
    if (!action || isForOthers(event) || !view.isConnected) return;
    event.preventDefault();
    action();
  }

  addEventListener("keydown", onkeydown, { signal });
  oneColumn.addEventListener("change", () => draw(), { signal });
  element.replaceChildren(view, spoken);
  const start = settings.place ?? "";
  if (start.endsWith(NO_SPOILERS)) reader.noSpoilers = true;
  if (isReturning()) {
    reader.noSpoilers = keptInTab("no-spoilers") ?? reader.noSpoilers;
    reader.picks = new Map(keptInTab(`picks${address("")}`));
  }
  reader.moveTo(start.split("?")[0] || firstPlace(reader));
  draw();
  settleScroll(!embedded);
  return {
    show,
    /** @param {ReviewJson} newer */
    update(newer) {
      reader.load(newer);
      draw();
    },
    unmount: () => mounted.abort(),
  };
}

/**
 * A review of one turn opens on that turn.
 * @param {Reader} reader
 */
const firstPlace = ({ review, steps }) => (review.shown.one_turn && steps.find((step) => step.decision)?.id) || SUMMARY;

function keys() {
  /** @type {(names: string, meaning: string) => HTMLElement} */
  const key = (names, meaning) =>
    html(
      "span",
      [...names].map((name) => [html("kbd", name), " "]),
      meaning,
    );
  return html(
    "p.keys",
    key("←→", tr("turn")),
    key("[]", tr("round")),
    key("PN", tr("mistake", { context: "keys go to one" })),
    key("S", tr("summary")),
    key("H", tr("no spoilers")),
    key("T", tr("light or dark")),
  );
}
