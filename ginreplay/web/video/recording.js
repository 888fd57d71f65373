// One recording, from its file to its saved game.

import { html, redraw } from "../common/dom.js";
import { tr } from "../common/language.js";
import { addressOf } from "../shell/addresses.js";
import { failureView, progressView, toast } from "../shell/notices.js";
import { opened } from "../shell/pictures.js";
import { ask } from "../shell/requests.js";
import { check } from "./checking.js";
import { clock } from "./evidence.js";
import { Player } from "./player.js";
import { frameSize, watch } from "./watching.js";

const ROUNDING = 1; // Seconds by which an undamaged file may misstate its length.

export class Recording {
  #closing = new AbortController();
  #warning = html("div");
  #stage = html("div.stage");
  view = html("div", this.#warning, this.#stage);

  /** @param {File} file @param {(error: unknown) => void} onfailure */
  constructor(file, onfailure) {
    this.file = file;
    this.onfailure = onfailure;
    const { signal } = this.#closing;
    // A page cannot open the file again by itself, so a reload would lose the work.
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    this.#run(signal).catch((error) => {
      if (signal.aborted) return;
      this.close();
      this.onfailure(error);
    });
  }

  close() {
    this.#closing.abort();
    Object.assign(opened, { file: undefined, recording: undefined });
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    const player = new Player(this.file, signal);
    redraw(this.#stage, progressView(tr("Opening the recording…")));
    await player.open();
    const { video, duration } = player;
    const size = { ...frameSize(video.videoWidth, video.videoHeight), seconds: duration };
    const recording = await watch(video, size, (step) => this.#withProgress(player, step), signal);
    redraw(this.#stage, progressView(tr("Working out the moves…")));
    await check(this.#stage, recording, { ...size, at: (time) => player.at(time) }, signal);
    await this.#save(recording);
  }

  /** @param {Player} player @param {number} step */
  async *#withProgress(player, step) {
    const [words, bar] = [html("p.number"), html("progress", { "aria-label": tr("Reading the recording") })];
    const note = html("p.note", tr("It is read only while this page is in view."));
    redraw(this.#stage, html("div.waiting", player.video, words, bar, note));
    const length = clock(player.duration);
    /** @type {Promise<WakeLockSentinel | null> | undefined} A phone that nobody touches would go to sleep. */
    const awake = navigator.wakeLock?.request().catch(() => null);
    const release = () => awake?.then((lock) => lock?.release());
    player.signal.addEventListener("abort", release);
    let reached = 0;
    for await (reached of player.times(step)) {
      const text = tr("Read {time} of {length}", { time: clock(reached), length });
      if (text !== words.textContent) {
        words.textContent = text;
        bar.setAttribute("value", `${reached / player.duration || 0}`);
      }
      yield reached;
    }
    release();
    if (reached < player.duration - ROUNDING) {
      const damage = tr("The file is damaged at {time}, so the rest was not read.", { time: clock(reached) });
      redraw(this.#warning, html("p.panel.failure", { role: "alert" }, damage));
    }
  }

  /** A full disk must not cost the player the reading and the answers. @param {string} recording */
  async #save(recording) {
    redraw(this.#stage, progressView(tr("Saving the game…")));
    const { name, lastModified } = this.file;
    try {
      const { game, message } = await ask("video/save", { recording, name, modified: lastModified / 1000 });
      if (this.#closing.signal.aborted) return;
      this.close();
      if (message) toast(message);
      if (this.view.isConnected) location.replace(addressOf("review", game));
    } catch (error) {
      const retry = () => this.#save(recording);
      redraw(this.#stage, failureView(error, retry));
    }
  }
}
