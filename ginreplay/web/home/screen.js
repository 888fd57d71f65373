// Home: what to do now, where to start, the player's games, and ways to bring logs in and take them out.

import { setUpAsSeen } from "../board/addresses.js";
import { card } from "../common/cards.js";
import { button, html, panel, redraw } from "../common/dom.js";
import { tr, trn } from "../common/language.js";
import { addressOf } from "../shell/addresses.js";
import { openDialog } from "../shell/dialog.js";
import { failureView, progressView, toast } from "../shell/notices.js";
import { isImage, isVideo, openRecording, readScreenshot, recordingPanel } from "../shell/pictures.js";
import { ask, Failure } from "../shell/requests.js";
import { where } from "../transport.js";
import { backupView, installView } from "./backup.js";
import { base64Of, deliver, fileButton } from "./files.js";
import { deletedRow, GameList, savedRow } from "./games.js";
import { languageView } from "./language.js";
import { Now } from "./now.js";
import { offlineView } from "./offline.js";
import { editLog, pasteLog } from "./paste.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Games, Row } from "#python" */

/** @param {HTMLElement} root @param {string} _ @param {AbortSignal} signal */
export function show(root, _, signal) {
  new Home(root, signal).load();
}

class Home {
  now = new Now();
  install = html("div.now");
  backup = html("div.now");
  trouble = html("div.trouble");
  deletedCount = html("summary");

  /** @param {HTMLElement} root @param {AbortSignal} signal */
  constructor(root, signal) {
    this.signal = signal;
    /** @type {Parameters<typeof savedRow>[1]} */
    const actions = {
      download: ({ game }) => this.attempt(async () => deliver(await ask("games/download", { game }), signal)),
      edit: ({ game }) => this.attempt(() => editLog(game, signal)),
      remove: (row) => this.remove(row),
    };
    const restore = (/** @type {string} */ game) => this.restore(game);
    const draw = (/** @type {Games} */ games) => this.draw(games);
    this.list = new GameList(false, (row) => savedRow(row, actions), signal, draw);
    this.list.view.append(progressView(tr("Looking for your games…")));
    this.deletedList = new GameList(true, (row) => deletedRow(row, restore), signal);
    this.deleted = html(
      "details.deleted",
      { hidden: true, ontoggle: () => this.loadDeleted() },
      this.deletedCount,
      this.deletedList.view,
      button("erase", tr("Erase them for good"), () => this.erase()),
    );
    root.classList.add("home");
    root.append(
      html(
        "div.stack",
        this.now.view,
        this.install,
        where.site && this.backup,
        welcomeView(),
        recordingPanel(openRecording),
      ),
      html("div.stack", this.gamesPanel(), this.dataPanel(), languageView()),
    );
    this.acceptDrops(root);
    // A game may have been played in another tab, or at a terminal.
    document.addEventListener("visibilitychange", () => document.hidden || this.load(), { signal });
  }

  gamesPanel() {
    const ways = html(
      "div.buttons",
      fileButton(tr("Open a log"), (files) => this.addFiles(files)),
      button("paste", tr("Paste a log"), () => pasteLog(this.signal)),
      html("span.note.with-mouse", tr("You can also drop one here.")),
    );
    return panel("games", tr("Your games"), null, ways, this.trouble, this.list.view, this.deleted);
  }

  dataPanel() {
    return panel(
      "data",
      tr("Your data"),
      null,
      html("p.note", where.text),
      offlineView(this.signal),
      !where.site && this.backup,
      html(
        "div.buttons",
        button("export", tr("Export everything"), () => this.backUp()),
        this.importButton(tr("Import")),
      ),
    );
  }

  /** @param {string} label */
  importButton(label) {
    return fileButton(label, (files) => this.addFiles(files), ".zip,application/zip");
  }

  async load() {
    await this.list.load();
    // After a failure, one more request would start the site's Python again unasked, and Try again would share its fate.
    if (this.list.games) this.now.countDrills(this.signal);
    await this.loadDeleted();
  }

  async loadDeleted() {
    if (this.deleted.hasAttribute("open")) await this.deletedList.load();
  }

  /** All but the lists. @param {Games} games */
  draw(games) {
    const backUp = () => this.backUp();
    const importButton = (/** @type {string} */ label) => this.importButton(label);
    const advice = installView(games.total > 0, { backUp, importButton, redraw: () => this.draw(games) });
    this.now.showGames(games.unfinished, this.signal);
    // The file chooser of a button that has been drawn again would answer nobody.
    if (advice?.textContent !== this.install.textContent) redraw(this.install, advice);
    redraw(this.backup, backupView(games.not_backed_up, backUp));
    this.deleted.hidden = !games.deleted.length;
    this.deletedCount.textContent = trn("{count} deleted game", "{count} deleted games", games.deleted.length);
  }

  /** Do some work, and show its failure if it has one. @param {() => Promise<unknown>} work */
  async attempt(work) {
    this.tell([]);
    await work().catch((error) => this.tell([failureView(error)]));
  }

  /** @param {Child[]} news */
  tell(news) {
    redraw(this.trouble, news);
    if (this.trouble.firstChild) this.trouble.scrollIntoView({ block: "nearest" });
  }

  backUp() {
    return this.attempt(async () => {
      const backup = await ask("archive/export");
      if (backup.warnings.length) this.tell([outcomeView(backup.warnings)]);
      // If the mark cannot be stored, the backup is still good, and the games only go on being counted.
      const mark = () => ask("archive/backed-up", { states: backup.states }).catch(() => {});
      await deliver(backup, this.signal, () => mark().then(() => this.list.load()));
    });
  }

  /** @param {Row} row */
  async remove({ game }) {
    await this.attempt(async () => {
      const deleted = await ask("games/delete", { game });
      toast(tr("The game is deleted."), { label: tr("Undo"), run: () => this.restore(deleted.game) });
    });
    await this.load();
  }

  /** @param {string} game */
  async restore(game) {
    await this.attempt(() => ask("games/restore", { game }));
    await this.load();
  }

  erase() {
    const games = this.list.games?.deleted ?? [];
    openDialog({
      title: trn("Erase {count} deleted game?", "Erase {count} deleted games?", games.length),
      content: html("p", tr("There is no way back from this.")),
      action: tr("Erase"),
      submit: () => this.attempt(() => ask("games/erase", { games })).then(() => this.load()),
      signal: this.signal,
    });
  }

  /** Save logs, and import exports. A single log goes straight to its review. @param {File[]} files */
  async addFiles(files) {
    this.tell([progressView(trn("Reading {count} file…", "Reading {count} files…", files.length))]);
    const news = [];
    for (const file of files) news.push(await this.addFile(file, files.length === 1).catch(failureView));
    if (!this.signal.aborted) await this.load();
    this.tell(news);
  }

  /** Returns what the player should read. @param {File} file @param {boolean} review */
  async addFile(file, review) {
    const { name } = file;
    if (isVideo(file) || isImage(file)) {
      if (!review) throw new Failure({ kind: "refused", message: tr("{name} must be opened by itself", { name }) });
      if (isVideo(file)) openRecording(file);
      else readScreenshot(file, { fill: setUpAsSeen }, this.signal);
      return null;
    }
    const { largest_log } = this.list.games ?? (await ask("home/list"));
    if (file.size > largest_log) {
      const message = tr("{name} is larger than the limit of {size} MB", { name, size: largest_log / 2 ** 20 });
      throw new Failure({ kind: "refused", message });
    }
    const data = await base64Of(file).catch(() => {
      const mend = tr("choose files, not folders");
      throw new Failure({ kind: "refused", message: tr("{name} cannot be read", { name }), mend });
    });
    if (/\.zip$/i.test(name)) {
      const { message, warnings } = await ask("archive/import", { data });
      return outcomeView([message, ...warnings]);
    }
    const { game, message } = await ask("games/add", { name, data, modified: file.lastModified / 1000 });
    if (!review) return message && outcomeView([tr("{name}: {outcome}", { name, outcome: message })]);
    if (message) toast(message);
    if (!this.signal.aborted) location.hash = addressOf("review", game);
    return null;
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
      else if (data.getData("text/plain")) pasteLog(signal, data.getData("text/plain"));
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

/** It stays until the next action, since it may say that a game needs a look. @param {string[]} lines */
function outcomeView(lines) {
  return html(
    "section.panel.outcome",
    { role: "status" },
    lines.map((line) => html("p", line)),
  );
}

function welcomeView() {
  /** @type {(href: string, title: string, text: string) => HTMLElement} */
  const way = (href, title, text) => html("a.way", { href }, html("strong", title), html("span", text));
  return [
    html(
      "section.felt.welcome",
      html("div.fanned", { "aria-hidden": true }, ["7h", "8h", "9h"].map(card)),
      html("p.eyebrow", tr("Solo gin rummy")),
      html("h1", tr("Tap the cards, see the advice")),
      html(
        "div.ways",
        way("#follow=new", tr("Follow a game"), tr("Tap in a game that you play elsewhere, and have it reviewed.")),
        way("#play=new", tr("Play a match"), tr("Against the Joker, with hints and a tutor if you like.")),
      ),
    ),
    html(
      "nav.first-steps",
      { "aria-label": tr("First steps") },
      way("#review=sample", tr("See a sample review"), tr("Each mistake, with its cost and its reason.")),
      way("#rules", tr("Learn the rules"), tr("They fit on one screen.")),
      way("#strategy", tr("Strategy"), tr("What the engine's play teaches.")),
    ),
  ];
}
