// Home: where to start, the player's games, and ways to bring logs in and take them out.

import { card } from "../common/cards.js";
import { button, html, panel, plural, redraw } from "../common/dom.js";
import { addressOf } from "../shell/addresses.js";
import { labelled, openDialog } from "../shell/dialog.js";
import { failureView, progressView, toast } from "../shell/notices.js";
import { ask, Failure } from "../shell/requests.js";
import { where } from "../transport.js";
import { base64Of, download, fileButton } from "./files.js";
import { deletedView, openGamesView, rowView } from "./games.js";
import { offlineView } from "./offline.js";

/** @import { Games, Row } from "#python" */

const EXAMPLE = "Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nUpcard: 9h\ntake 9h discard 8s\n…";

/** @param {HTMLElement} root @param {string} _ @param {AbortSignal} signal */
export function show(root, _, signal) {
  new Home(root, signal).load();
}

class Home {
  /** @type {Games | undefined} */
  games;
  openGames = html("div.open-games");
  trouble = html("div.trouble");
  list = html("div", progressView("Looking for your games…"));

  /** @param {HTMLElement} root @param {AbortSignal} signal */
  constructor(root, signal) {
    this.signal = signal;
    root.classList.add("home");
    root.append(
      html("div.stack", this.openGames, welcomeView()),
      html("div.stack", this.gamesPanel(), this.dataPanel()),
    );
    this.acceptDrops(root);
    // A game may have been played in another tab, or at a terminal.
    document.addEventListener("visibilitychange", () => document.hidden || this.load(), { signal });
  }

  gamesPanel() {
    const ways = html(
      "div.buttons",
      fileButton("Open a log", (files) => this.addFiles(files)),
      button("paste", "Paste a log", () => this.askForText()),
      html("span.note.with-mouse", "or drop one here"),
    );
    return panel("games", "Your games", null, ways, this.trouble, this.list);
  }

  dataPanel() {
    const exportAll = () => this.attempt(async () => download(await ask("archive/export")));
    return panel(
      "data",
      "Your data",
      null,
      html("p.note", where.text, where.site && " Plugins and “ginreplay train” need the installed version."),
      offlineView(this.signal),
      html(
        "div.buttons",
        button("export", "Export everything", exportAll),
        fileButton("Import", (files) => this.addFiles(files), ".zip"),
      ),
    );
  }

  /** Fetch the list afresh, at least as far down as it was shown. */
  async load(wanted = this.games?.rows.length ?? 0) {
    try {
      /** @type {Games} */
      const games = await ask("home/list");
      while (games.rows.length < Math.min(wanted, games.total)) {
        const { rows } = await ask("home/list", { start: games.rows.length });
        if (!rows.length) break;
        games.rows.push(...rows);
      }
      this.games = games;
      this.draw(games);
      for (const row of games.rows.filter((row) => !row.summary)) {
        if (this.signal.aborted || this.games !== games) return;
        row.summary = await ask("home/describe", { game: row.game });
        this.draw(this.games);
      }
    } catch (error) {
      redraw(
        this.list,
        failureView(error, () => this.load()),
      );
    }
  }

  /** @param {Games} games */
  draw({ rows, total, deleted }) {
    const actions = {
      download: (/** @type {Row} */ { game }) =>
        this.attempt(async () => download(await ask("games/download", { game }))),
      remove: (/** @type {Row} */ row) => this.remove(row),
      restore: (/** @type {string} */ game) => this.restore(game),
      erase: () => this.erase(deleted),
    };
    redraw(this.openGames, openGamesView(rows));
    redraw(this.list, [
      total === 0 && html("p.empty", "No games yet. Those that you follow, play or open will be here."),
      total > 0 &&
        html(
          "ul",
          rows.map((row) => rowView(row, actions)),
        ),
      rows.length < total && button("more", `Show more (${total - rows.length})`, () => this.load(rows.length + 1)),
      deleted.length > 0 && deletedView(deleted, actions),
    ]);
  }

  /** Do some work, and show its failure if it has one. @param {() => Promise<unknown>} work */
  async attempt(work) {
    this.trouble.replaceChildren();
    try {
      await work();
    } catch (error) {
      this.trouble.append(failureView(error));
      this.trouble.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {Row} row */
  async remove({ game }) {
    await this.attempt(async () => {
      const deleted = await ask("games/delete", { game });
      toast("The game is deleted.", { label: "Undo", run: () => this.restore(deleted.game) });
    });
    await this.load();
  }

  /** @param {string} game */
  async restore(game) {
    await this.attempt(() => ask("games/restore", { game }));
    await this.load();
  }

  /** @param {string[]} games */
  erase(games) {
    openDialog({
      title: `Erase ${plural(games.length, "deleted game")}?`,
      content: html("p", "There is no way back from this."),
      action: "Erase",
      submit: () => this.attempt(() => ask("games/erase", { games })).then(() => this.load()),
      signal: this.signal,
    });
  }

  /** Save logs, and import archives. A single log goes straight to its review. @param {File[]} files */
  async addFiles(files) {
    this.trouble.replaceChildren(progressView(`Reading ${plural(files.length, "file")}…`));
    const failures = [];
    for (const file of files) {
      try {
        await this.addFile(file, files.length === 1);
      } catch (error) {
        failures.push(failureView(error));
      }
    }
    this.trouble.replaceChildren(...failures);
    if (failures.length) this.trouble.scrollIntoView({ block: "nearest" });
    if (!this.signal.aborted) await this.load();
  }

  /** @param {File} file @param {boolean} review */
  async addFile(file, review) {
    const { largest_log } = this.games ?? (await ask("home/list"));
    if (file.size > largest_log) {
      const message = `${file.name} is larger than the limit of ${largest_log / 2 ** 20} MB`;
      throw new Failure({ kind: "refused", message, mend: "split it into several logs" });
    }
    const data = await base64Of(file).catch(() => {
      throw new Failure({ kind: "refused", message: `${file.name} cannot be read`, mend: "choose files, not folders" });
    });
    if (/\.zip$/i.test(file.name)) {
      toast((await ask("archive/import", { data })).told);
    } else {
      const { game } = await ask("games/add", { name: file.name, data });
      if (review && !this.signal.aborted) location.hash = addressOf("review", game);
    }
  }

  askForText(text = "") {
    const trouble = html("div");
    const field = html("textarea.field", { name: "log", rows: 9, required: true, placeholder: EXAMPLE }, text);
    field.spellcheck = false;
    /** @param {FormData} fields */
    async function submit(fields) {
      try {
        const { game } = await ask("games/add", { data: await base64Of(new Blob([fields.get("log") ?? ""])) });
        location.hash = addressOf("review", game);
        return true;
      } catch (error) {
        trouble.replaceChildren(failureView(error));
        return false;
      }
    }
    const content = [labelled("A game as text, CSV or JSON", field), trouble];
    openDialog({ title: "Paste a log", content, action: "Save and review", submit, signal: this.signal });
  }

  /** Take a file or some text that is dropped or pasted anywhere on the screen. @param {HTMLElement} root */
  acceptDrops(root) {
    const { signal } = this;
    /** @param {Event} event @param {DataTransfer | null} data */
    const take = (event, data) => {
      root.classList.remove("dropping");
      if (!data || document.querySelector("dialog")) return;
      event.preventDefault();
      if (data.files.length) this.addFiles([...data.files]);
      else if (data.getData("text/plain")) this.askForText(data.getData("text/plain"));
    };
    /** @param {DragEvent} event */
    const hover = (event) => {
      event.preventDefault();
      root.classList.add("dropping");
    };
    addEventListener("dragover", hover, { signal });
    addEventListener("dragleave", () => root.classList.remove("dropping"), { signal });
    addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
    document.addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
  }
}

function welcomeView() {
  /** @type {(href: string, title: string, text: string) => HTMLElement} */
  const way = (href, title, text) => html("a.way", { href }, html("strong", title), html("span", text));
  return [
    html(
      "section.felt.welcome",
      html("div.fanned", { "aria-hidden": true }, ["7h", "8h", "9h"].map(card)),
      html("p.eyebrow", "Solo gin rummy"),
      html("h1", "Tap the cards, see the advice"),
      html(
        "div.ways",
        way("#follow=new", "Follow a game", "Tap in a game that you play elsewhere, and have it reviewed."),
        way("#play=new", "Play a match", "Against the Joker, with hints and a tutor if you like."),
      ),
    ),
    html(
      "nav.first-steps",
      { "aria-label": "First steps" },
      way("#review=sample", "See a sample review", "Each mistake, with its cost and its reason."),
      way("#rules", "Learn the rules", "They fit on one screen."),
      way("#strategy", "Strategy", "What the engine's play teaches."),
    ),
  ];
}
