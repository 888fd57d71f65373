// Advice for a followed game. It is asked for once the taps have been saved, and forgotten at the next.

import { html, prose } from "../common/dom.js";
import { tr } from "../common/language.js";
import { adviceView } from "../game/parts.js";
import { announce, asSentence } from "../shell/notices.js";
import { think } from "../shell/requests.js";

/** @import { Step } from "./screen.js" */
/** @import { Sitting } from "../game/sitting.js" */
/** @import { Advice, Following, Keepers } from "#python" */

export class Coach {
  /** @type {Advice | null} */
  advice = null;
  /** @type {Keepers | null} */
  keepers = null;
  trouble = "";
  /** The version of the game that is being advised on, if any. */
  version = "";
  asking = new AbortController();

  /** @param {Sitting<Following, Step>} sitting @param {() => void} onchange */
  constructor(sitting, onchange) {
    this.sitting = sitting;
    this.onchange = onchange;
    sitting.signal.addEventListener("abort", () => this.asking.abort());
  }

  /** Keep the advice in step with the game. */
  update() {
    const { table, advice_on, draft } = this.sitting.state;
    const choosing = table.due === "draw" || table.due === "discard";
    const version = advice_on && choosing && !draft && !this.sitting.waiting.length ? table.version : "";
    if (version === this.version) return;
    this.asking.abort();
    Object.assign(this, { version, advice: null, keepers: null, trouble: "", asking: new AbortController() });
    if (table.game && version) this.ask({ game: table.game, version }, this.asking.signal);
  }

  /** @param {{game: string, version: string}} about @param {AbortSignal} signal */
  async ask(about, signal) {
    try {
      this.advice = await think("advice/move", about, signal);
      this.onchange();
      announce(this.advice?.answer ?? "");
      if (this.nextIsADraw()) this.keepers = await think("advice/keepers", about, signal);
    } catch (error) {
      this.trouble = asSentence(/** @type {Error} */ (error).message);
      this.sitting.refresh();
    }
    this.onchange();
  }

  /** Whether the advice leaves the hand as it is, so that the next tap is a draw. */
  nextIsADraw() {
    const { action, card } = /** @type {Advice} */ (this.advice);
    return action === "draw" || (action === "discard" && card === this.sitting.table.cards?.drawn);
  }

  view() {
    if (!this.advice) return html("p.thinking", this.trouble || tr("Thinking…"));
    // The line has its place from the start, so that the reason does not jump while it is being read.
    const words =
      this.keepers?.words ?? (this.trouble || (this.nextIsADraw() && tr("Finding the draws worth keeping…")));
    return adviceView(this.advice, words && html("p.keepers", html("span.cell.keep"), prose(words)));
  }
}
