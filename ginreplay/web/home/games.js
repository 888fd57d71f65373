// The list of the player's games, or of the deleted ones.

import { button, html } from "../common/dom.js";
import { language, tr } from "../common/language.js";
import { patch } from "../common/patch.js";
import { addressOf } from "../shell/addresses.js";
import { icon } from "../shell/icons.js";
import { failureView } from "../shell/notices.js";
import { ask, think } from "../shell/requests.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Games, Row } from "#python" */

export class GameList {
  view = html("div");
  /** @type {Games | undefined} */
  games;

  /**
   * @param {boolean} deleted
   * @param {(row: Row) => Child} rowView
   * @param {AbortSignal} signal
   * @param {(games: Games) => void} [onload]
   */
  constructor(deleted, rowView, signal, onload) {
    this.deleted = deleted;
    this.rowView = rowView;
    this.signal = signal;
    this.onload = onload;
  }

  /** Fetch the list afresh, at least as far down as it was shown. */
  async load(wanted = this.games?.rows.length ?? 0) {
    const { deleted } = this;
    const list = deleted ? "home/deleted" : "home/list";
    try {
      const games = await ask(list);
      while (games.rows.length < Math.min(wanted, games.total)) {
        const { rows } = await ask(list, { start: games.rows.length });
        if (!rows.length) break;
        games.rows.push(...rows);
      }
      this.games = games;
      this.draw(games);
      this.onload?.(games);
      for (const row of games.rows.filter((row) => !row.summary)) {
        if (this.signal.aborted || this.games !== games) return;
        row.summary = await think("home/describe", { game: row.game, deleted });
        this.draw(this.games);
      }
    } catch (error) {
      patch(
        this.view,
        failureView(error, () => this.load()),
      );
    }
  }

  /** @param {Games} games */
  draw({ rows, total }) {
    const more = tr("Show more ({count})", { count: total - rows.length });
    patch(this.view, [
      total > 0 && html("ul", rows.map(this.rowView)),
      !total && !this.deleted && html("p.empty", tr("No games yet. Those that you follow, play or open will be here.")),
      rows.length < total && button(`more-${this.deleted}`, more, () => this.load(rows.length + 1)),
    ]);
  }
}

/** @param {Row} row @param {Record<"download" | "remove" | "edit", (row: Row) => unknown>} actions */
export function savedRow(row, actions) {
  const { game, summary } = row;
  const isSaved = row.time !== null;
  /** @type {(name: "download" | "remove", title: string, label: string) => HTMLElement} */
  const tool = (name, title, label) =>
    html(
      "button.button.tool",
      { "data-key": `${name}-${game}`, "aria-label": label, title, onclick: () => actions[name](row) },
      icon(name),
    );
  const review = addressOf("review", game);
  return html(
    "li.saved-game",
    { "data-game": game },
    html("a.about", { href: review, "data-key": `about-${game}` }, aboutView(row)),
    html(
      "div.buttons",
      summary?.screen &&
        html("a.button", { href: addressOf(summary.screen, game), "data-key": `go-on-${game}` }, tr("Go on")),
      summary?.faulty && isSaved && button(`edit-${game}`, tr("Edit"), () => actions.edit(row)),
      html("a.button", { href: review, "data-key": `review-${game}` }, tr("Review")),
      tool("download", tr("Download"), tr("Download {game}", { game: nameOf(row) })),
      isSaved && tool("remove", tr("Delete"), tr("Delete {game}", { game: nameOf(row) })),
    ),
  );
}

/** @param {Row} row @param {(game: string) => unknown} restore */
export function deletedRow(row, restore) {
  const { game } = row;
  const label = tr("Restore {game}", { game: nameOf(row) });
  return html(
    "li.saved-game",
    html("span.about", aboutView(row)),
    html(
      "button.button",
      { "data-key": `restore-${game}`, "aria-label": label, onclick: () => restore(game) },
      tr("Restore"),
    ),
  );
}

/** What tells a game from the others: "Followed game · Dec 31, 2026, 7:45 PM". @param {Row} row */
export function nameOf({ title, time, summary }) {
  const timeWords = time !== null && new Date(time * 1000).toLocaleString(language, DATE_AND_TIME);
  if (!summary?.date) return [title, timeWords].filter(Boolean).join(" · ");
  const dateWords = new Date(`${summary.date}T12:00`).toLocaleDateString(language, { dateStyle: "medium" });
  return [title, dateWords, timeWords && tr("saved {time}", { time: timeWords })].filter(Boolean).join(" · ");
}

/** @type {Intl.DateTimeFormatOptions} */
const DATE_AND_TIME = { dateStyle: "medium", timeStyle: "short" };

/** @param {Row} row */
function aboutView(row) {
  const { summary } = row;
  const lost = summary?.lost?.toFixed(1);
  return [
    html("strong", summary?.result ?? tr("Reading…")),
    summary?.has_moves &&
      !summary.all_assisted &&
      html("span.lost", lost ? tr("{points} points lost", { points: lost }) : tr("Not yet reviewed")),
    html("span.note", nameOf(row)),
    summary && html("span.note", summary.facts.join(" · ")),
  ];
}
