// The list of the player's games.

import { html, plural, prose } from "../common/dom.js";
import { addressOf } from "../shell/addresses.js";
import { icon } from "../shell/icons.js";

/** @import { Row, Summary } from "#python" */

/** @param {string} date As YYYY-MM-DD. */
const dateWords = (date) => new Date(`${date}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** @param {Row} row @param {{download: (row: Row) => unknown, remove: (row: Row) => unknown}} actions */
export function rowView(row, actions) {
  const { game, title, given, summary } = row;
  /** @type {(name: "download" | "remove", label: string) => HTMLElement} */
  const tool = (name, label) =>
    html(
      "button.button.tool",
      { "data-key": `${name}-${game}`, "aria-label": `${label} ${title}`, title: label },
      { onclick: () => actions[name](row) },
      icon(name),
    );
  const facts = summary ? [dateWords(summary.date), title, summary.facts] : [title];
  return html(
    "li.saved-game",
    { "data-game": game },
    html(
      "a.about",
      { href: addressOf("review", game), "data-key": `review-${game}` },
      html("strong", summary?.result ?? "Reading…"),
      summary && html("span.lost", summary.lost ? `${summary.lost} points lost` : "Not yet reviewed"),
      html("span.note", facts.join(" · ")),
    ),
    html(
      "div.buttons",
      summary?.open && summary.screen && html("a.button", { href: addressOf(summary.screen, game) }, "Go on"),
      html("a.button", { href: addressOf("review", game) }, "Review"),
      tool("download", "Download"),
      !given && tool("remove", "Delete"),
    ),
  );
}

/** The latest followed game and the latest played one, where they are unfinished. @param {Row[]} rows */
export function openGamesView(rows) {
  const saved = rows.filter((row) => !row.given);
  const latest = ["follow", "play"].map((screen) => saved.find((row) => row.summary?.screen === screen));
  return saved.map((row) => {
    const { game, title, summary } = row;
    if (!latest.includes(row) || !summary?.open || !summary.screen) return null;
    return html(
      "a.panel.go-on",
      { href: addressOf(summary.screen, game) },
      html("span", html("strong", "Go on with your game"), html("span", `${title} · `, prose(summary.result))),
      icon("next"),
    );
  });
}

/** @param {string[]} games @param {{restore: (game: string) => unknown, erase: () => unknown}} actions */
export function deletedView(games, { restore, erase }) {
  /** @param {string} game */
  const item = (game) =>
    html(
      "li.saved-game",
      html("span.about", game),
      html("button.button", { "aria-label": `Restore ${game}`, onclick: () => restore(game) }, "Restore"),
    );
  return html(
    "details.deleted",
    html("summary", plural(games.length, "deleted game")),
    html("ul", games.map(item)),
    html("button.button", { onclick: erase }, "Erase them for good"),
  );
}
