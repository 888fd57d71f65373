// A video file, decoded by a video element, which reads only the part that it needs.
//
// It is played, since a seek decodes everything from the last key frame. It seeks only after falling behind.

import { html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { Failure } from "../shell/requests.js";

const FASTEST = 3; // Times the real speed. Any faster, and a screen of 60 Hz shows too few of the frames.
const SLOWEST = 0.1;
const BRAKE = 0.5; // What the speed is multiplied by on falling behind...
const RECOVERY = 1.01; // ...and at each sample that is on time.
const SLACK = 0.2; // Seconds of the recording that a sample may be late by. A player's quickest move takes longer.
const EARLY = 0.85; // Of a step. Timers are late, so aiming for less gives about one step.
const WAITING = 200; // Milliseconds between checks that the page is back in view.
const PAST_THE_END = 1e9; // Seconds.

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Player {
  /** Hidden, because showing every frame costs more than decoding it where there is no graphics card. */
  video = /** @type {HTMLVideoElement} */ (html("video", { playsinline: true, preload: "auto", hidden: true }));
  duration = 0;
  #speed = FASTEST;
  #sought = 0;
  /** Whether the decoder has given a frame too late, while the clock ran on. */
  #lagging = false;

  /** @param {File} file @param {AbortSignal} signal Frees the file and the decoder. */
  constructor(file, signal) {
    const { video } = this;
    this.file = file;
    this.signal = signal;
    video.muted = true;
    video.src = URL.createObjectURL(file);
    signal.addEventListener("abort", () => {
      URL.revokeObjectURL(video.src);
      video.removeAttribute("src");
      video.load();
    });
  }

  async open() {
    const { video } = this;
    video.load();
    await this.#event("loadedmetadata");
    // A browser's own recordings do not state their length.
    if (video.duration === Infinity) await this.#seek(PAST_THE_END);
    this.duration = Number.isFinite(video.duration) ? video.duration : video.currentTime;
    // Where only the sound can be decoded, there is no error, and no width.
    if (video.videoWidth) await this.#seek(0);
    if (video.error || !video.videoWidth) {
      throw new Failure({
        kind: "refused",
        message: tr("This browser cannot play {name}.", { name: this.file.name }),
        mend: tr("If it plays elsewhere, open it in another browser, such as Safari or Chrome."),
      });
    }
  }

  /** Each time at which the video is ready to be drawn. It stops short if the file is damaged. @param {number} step */
  async *times(step) {
    const { video } = this;
    this.#watchForLag();
    for (let time = 0; !video.error; time = await this.#playTo(Math.min(time + EARLY * step, this.duration))) {
      const hold = setTimeout(() => video.pause(), (1000 * step) / this.#speed);
      const isLast = time >= this.duration || video.ended; // A file that was cut short ends early.
      yield time;
      clearTimeout(hold);
      if (isLast) break;
    }
    video.pause();
  }

  /** The video, standing at that time. @param {number} time */
  async at(time) {
    if (this.video.error) await this.open();
    await this.#seek(time);
    return this.video;
  }

  /** Returns the time reached. @param {number} time */
  async #playTo(time) {
    const { video } = this;
    while (video.currentTime < time && !video.ended && !video.error) {
      this.signal.throwIfAborted();
      // Browsers skip frames in a tab that is out of view.
      if (document.hidden || !video.isConnected) {
        video.pause();
        await sleep(WAITING);
      } else if (video.paused) {
        video.playbackRate = this.#speed;
        await video.play().catch(() => this.#seek(time)); // A phone that is saving power refuses to play.
      } else {
        await sleep(1 + (1000 * (time - video.currentTime)) / video.playbackRate);
      }
    }
    if (this.#lagging || video.currentTime > time + SLACK) {
      this.#speed = Math.max(SLOWEST, this.#speed * BRAKE);
      await this.#seek(time);
    } else {
      this.#speed = Math.min(FASTEST, this.#speed * RECOVERY);
      if (this.#speed * BRAKE > video.playbackRate) video.playbackRate = this.#speed; // Each change costs a hiccup.
    }
    return Math.max(time, video.currentTime);
  }

  #watchForLag() {
    this.video.requestVideoFrameCallback?.((_, { mediaTime }) => {
      if (mediaTime > this.#sought && this.video.currentTime > mediaTime + 2 * SLACK) this.#lagging = true;
      this.#watchForLag();
    });
  }

  /** @param {number} time */
  async #seek(time) {
    this.video.pause();
    this.#sought = time;
    this.video.currentTime = time;
    await this.#event("seeked");
    this.#lagging = false;
  }

  /** Wait for it, or for an error. @param {string} type */
  async #event(type) {
    const done = new AbortController();
    await new Promise((resolve) => {
      if (this.video.error) resolve(null);
      for (const each of [type, "error"]) this.video.addEventListener(each, resolve, { signal: done.signal });
    });
    done.abort();
  }
}
