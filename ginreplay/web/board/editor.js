// Setting up a position by taps or by typing cards. A tap shows at once, and Python's word on it follows.

import { card, JOKER, jokerCard, RANKS, SUITS } from "../common/cards.js";
import { button, html, isForOthers, prose, redraw } from "../common/dom.js";
import { cardGrid } from "../common/grid.js";
import { tr } from "../common/language.js";
import { rewriteHistory } from "../common/scrolling.js";
import { cardSlot, pile } from "../common/table.js";
import { cardTyper, isBareEnter } from "../common/typing.js";
import { labelled } from "../shell/dialog.js";
import { asSentence, setTitle } from "../shell/notices.js";
import { ask, Failure } from "../shell/requests.js";
import { positionAddress, setupAddress, setupIn } from "./addresses.js";
import { typedPanel } from "./typed.js";

/** @import { PositionJson } from "#python" */
/** @import { Setup } from "./addresses.js" */
/** @import { Board } from "./board.js" */

/** @typedef {"hand" | "discards" | "upcard"} Place */

/** @type {Record<Place, string>} */
const PLACES = { hand: tr("Hand"), discards: tr("Gone"), upcard: tr("Upcard") };
const PLACES_IN_HAND = 11;

/** @param {string} code */
const order = (code) => Object.keys(SUITS).indexOf(code[1]) * RANKS.length + RANKS.indexOf(code[0]);

/**
 * @param {HTMLElement} view
 * @param {Setup} setup
 * @param {Board} board
 * @param {AbortSignal} signal
 */
export function showEditor(view, setup, board, signal) {
  /** @type {Place} Where a tapped card goes. */
  let place = "hand";
  /** @type {Promise<PositionJson | null>} */
  let checked = Promise.resolve(null);
  let thinking = new AbortController();
  const [table, picker] = [html("div"), html("div.column")];
  const status = html("p.status", { role: "status" });
  const analyseButton = html("button.button.primary", { type: "button", onclick: analyse }, tr("See every move"));
  const details = detailsPanel(setup, changed);

  /** @param {string} code */
  function toggle(code) {
    if (code === JOKER) {
      setup.jokers_drawn = setup.jokers_drawn ? 0 : 1;
    } else if (placeOf(code, setup) === place) {
      remove(code, setup);
    } else if (place === "hand" && setup.hand.length >= PLACES_IN_HAND) {
      say(tr("The hand is full. Tap a card of it to take that one out."), true);
      return;
    } else {
      remove(code, setup);
      if (place === "upcard") setup.upcard = code;
      else setup[place].push(code);
    }
    changed();
  }

  /** @param {string} code */
  function takeOut(code) {
    remove(code, setup);
    place = "hand";
    changed();
  }

  /** @type {(words: string, wrong?: boolean) => void} */
  function say(words, wrong = false) {
    status.classList.toggle("refusal", wrong);
    redraw(status, prose(words));
  }

  function draw() {
    /** @param {Place} name */
    const tab = (name) => {
      const onclick = () => {
        place = name;
        draw();
      };
      return html(
        "button",
        { type: "button", "data-key": name, "aria-pressed": name === place, onclick },
        PLACES[name],
      );
    };
    const tabs = /** @type {Place[]} */ (Object.keys(PLACES)).map(tab);
    const screenshot = button("screenshot", tr("Screenshot"), board.pickScreenshot);
    const clear = button("clear", tr("Clear"), () => {
      location.hash = setupAddress({ ...setupIn(""), rules: setup.rules });
    });
    redraw(table, tableView(setup, takeOut));
    redraw(picker, [
      html(
        "div.places",
        { role: "group", "aria-label": tr("Where a card goes") },
        tr("Tap cards for"),
        html("div.tabs", tabs),
      ),
      cardGrid({ cell: (code) => cellOf(code, setup), onpick: toggle, joker: true, beside: [screenshot, clear] }),
    ]);
  }

  function changed() {
    rewriteHistory(history.state, setupAddress(setup));
    draw();
    thinking.abort();
    thinking = new AbortController();
    say("");
    checked = check(thinking.signal);
  }

  /** @param {AbortSignal} stale */
  async function check(stale) {
    /** @param {unknown} error */
    const refuse = (error) => {
      const mend = error instanceof Failure ? error.mend : "";
      say(`${asSentence(error instanceof Error ? error.message : "")} ${asSentence(mend)}`, true);
      analyseButton.ariaDisabled = "true";
    };
    try {
      const { position, missing, presets } = await ask("board/check", { setup: structuredClone(setup) });
      if (stale.aborted) return null;
      details.update(presets, position);
      analyseButton.ariaDisabled = `${!position}`;
      say(missing || tr("Thinking…"));
      if (position)
        board.advise(position.shown.command, stale).then(({ hint }) => stale.aborted || say(hint.answer), refuse);
      return position;
    } catch (error) {
      if (!stale.aborted) refuse(error);
      return null;
    }
  }

  async function analyse() {
    const position = await checked;
    if (position && !signal.aborted) location.hash = positionAddress(position.shown.command);
  }

  const typeCard = cardTyper(toggle);
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (isForOthers(event) || event.target instanceof HTMLSelectElement || typeCard(event)) return;
    const last = place === "upcard" ? setup.upcard : setup[place].at(-1);
    if (event.key === "Backspace" && last) toggle(last);
    if (isBareEnter(event)) analyse();
  }

  addEventListener("keydown", onkeydown, { signal });
  signal.addEventListener("abort", () => thinking.abort());
  setTitle(tr("Board"));
  view.inert = false;
  const keys = html("p.note.with-mouse", tr("Typing works too: ks is the king of spades, and * is the joker."));
  redraw(
    view,
    html(
      "div.halves",
      html("div.column", table, picker, html("div.panel.outcome", status, analyseButton)),
      html("div.column", details.element, typedPanel(""), keys),
    ),
  );
  changed();
  board.settleScroll(true);
}

/**
 * @param {string} code
 * @param {Setup} setup
 * @returns {Place | null}
 */
function placeOf(code, { hand, discards, upcard }) {
  if (hand.includes(code)) return "hand";
  if (discards.includes(code)) return "discards";
  return code === upcard ? "upcard" : null;
}

/**
 * @param {string} code
 * @param {Setup} setup
 */
function remove(code, setup) {
  setup.hand = setup.hand.filter((each) => each !== code);
  setup.discards = setup.discards.filter((each) => each !== code);
  if (setup.upcard === code) setup.upcard = "";
  if (setup.taken === code) setup.taken = "";
}

/**
 * @param {string} code
 * @param {Setup} setup
 */
function cellOf(code, setup) {
  if (code === JOKER) return setup.jokers_drawn ? { state: "held", label: tr("one drawn") } : { state: "live" };
  const states = { hand: "held", discards: "gone", upcard: "upcard", nowhere: "live" };
  return { state: states[placeOf(code, setup) ?? "nowhere"] };
}

/**
 * The hand lies in one row, not in melds, so that the grid below never moves from under a finger.
 * @param {Setup} setup
 * @param {(code: string) => void} takeOut
 */
function tableView({ hand, discards, upcard, taken, jokers_drawn }, takeOut) {
  const held = hand
    .toSorted((one, other) => order(one) - order(other))
    .map((code) =>
      cardSlot(card(code), { key: code, onclick: () => takeOut(code), fresh: code === taken && tr("Taken") }),
    );
  const empty = Array.from({ length: PLACES_IN_HAND - hand.length }, () => cardSlot(html("span.card.blank")));
  const lastGone = discards.at(-1);
  return html(
    "section.felt.setup",
    html(
      "header",
      html("div", html("p.eyebrow", tr("The board")), html("h1", tr("Set up a position"))),
      html(
        "div.piles",
        jokers_drawn > 0 && pile(jokerCard(), tr("1st joker")),
        upcard && pile(card(upcard), tr("Upcard")),
        pile(lastGone ? card(lastGone) : html("span.card.blank"), tr("Gone {count}", { count: discards.length })),
      ),
    ),
    html("div.row", held, empty),
  );
}

/**
 * The fields are made once, so that no answer from Python disturbs the typing.
 * @param {Setup} setup
 * @param {() => void} changed
 */
function detailsPanel(setup, changed) {
  /** @param {"stock" | "score" | "rules"} name */
  const editing = (name) => ({
    /** @param {{target: HTMLInputElement}} event */
    oninput({ target }) {
      setup[name] = target.value.trim();
      changed();
    },
  });
  const score = html("input.field", editing("score"), { value: setup.score, placeholder: tr("Such as 90-90") });
  const stock = html("input.field", editing("stock"), { value: setup.stock, inputmode: "numeric" });
  const rules = html("select.field", editing("rules"));
  return {
    element: html(
      "section.panel.details",
      html("h2", tr("The match and the stock")),
      labelled(tr("Score, yours first"), score),
      labelled(tr("Cards in the stock"), stock),
      labelled(tr("Rules"), rules),
      html("p.note", tr("Give the stock, jokers included, only if more cards are gone than you have tapped.")),
    ),
    /** @type {(presets: Record<string, string>, position: PositionJson | null) => void} */
    update(presets, position) {
      stock.setAttribute("placeholder", position && !setup.stock ? `${position.stock}` : "");
      if (rules.children.length) return;
      const labels = setup.rules && !presets[setup.rules] ? { ...presets, [setup.rules]: tr("House rules") } : presets;
      for (const [value, label] of Object.entries(labels)) {
        rules.append(html("option", { value, selected: value === setup.rules }, label));
      }
    },
  };
}
