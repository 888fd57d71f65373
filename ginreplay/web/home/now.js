// What to do now, at the top of Home. Each thing is one `toDo`.

import { html, prose } from "../common/dom.js";
import { tr, trn } from "../common/language.js";
import { patch } from "../common/patch.js";
import { dayAddress, today } from "../play/addresses.js";
import { signed } from "../play/scores.js";
import { addressOf } from "../shell/addresses.js";
import { icon } from "../shell/icons.js";
import { think } from "../shell/requests.js";
import { nameOf } from "./games.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Row, Scorecard, Summary } from "#python" */

export class Now {
  view = html("div.now");
  /** @type {Row[]} */
  unfinished = [];
  drillsDue = 0;
  /** @type {Summary | null} Today's deal, once it is begun. */
  daily = null;
  /** @type {Scorecard | null} Its totals, once it is over and the engine has played it too. */
  score = null;

  /** @param {Row[]} unfinished @param {AbortSignal} signal */
  async showGames(unfinished, signal) {
    this.unfinished = unfinished;
    this.draw();
    // Not `ask`, which would hold up the open game until the site's Python has started. The list explains a failure.
    const day = await think("home/day", { day: today() }).catch(() => null);
    this.daily = day?.summary ?? null;
    this.draw();
    const over = !this.daily?.screen && day?.game;
    this.score = over ? await think("rival/score", { game: over }, signal).catch(() => null) : null;
    this.draw();
  }

  /** This may have to go through all the games, so Home is drawn without waiting for it. @param {AbortSignal} signal */
  async countDrills(signal) {
    for (;;) {
      // Train explains a failure, such as a damaged history.
      const reply = await think("drills/due", {}, signal).catch(() => ({ due: 0 }));
      if ("due" in reply) {
        this.drillsDue = reply.due;
        return this.draw();
      }
    }
  }

  draw() {
    const due = trn("{count} position is due", "{count} positions are due", this.drillsDue);
    patch(this.view, [
      this.unfinished.map(gameView),
      dailyView(this.daily, this.score),
      this.drillsDue > 0 && toDo("#train", tr("Practise your mistakes"), due),
    ]);
  }
}

/** @param {Row} row */
function gameView(row) {
  const { game, summary } = row;
  if (!summary?.screen) return null;
  return toDo(addressOf(summary.screen, game), tr("Go on with your game"), prose(summary.result), nameOf(row));
}

/** @param {Summary | null} summary @param {Scorecard | null} score */
function dailyView(summary, score) {
  const totals =
    score && tr("You scored {you}, the engine {engine}", { you: signed(score.you), engine: signed(score.engine) });
  const line = totals ?? summary?.result ?? tr("Three rounds, the same for everyone. Can you beat the engine?");
  const next = summary?.screen ? tr("Go on where you left off") : tr("Compare and share it. A new one comes tomorrow.");
  return toDo(dayAddress(today()), tr("Today's deal"), line, summary ? next : "");
}

/** @param {string} href @param {string} title @param {Child} line @param {string} [note] */
function toDo(href, title, line, note = "") {
  const words = [html("strong", title), html("span", line), note && html("span.note", note)];
  return html("a.panel.go-on", { href, "data-key": `now-${href}` }, html("span", words), icon("next"));
}
