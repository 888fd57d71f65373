// The ways from one step to the others.

import { html } from "../common/dom.js";
import { gradeName, sign } from "../common/grades.js";
import { tr } from "../common/language.js";
import { flagOf } from "./steps.js";

/** @import { Reader } from "./reader.js" */
/** @import { Step } from "./steps.js" */

/**
 * @param {Step} step
 * @param {Reader} reader
 */
export function controlsView(step, reader) {
  const { neighbours, chapters, controls } = reader;
  /** @type {(way: keyof Reader["neighbours"], label: string, name?: string) => HTMLElement} */
  const to = (way, label, name) => {
    const target = neighbours[way];
    return html(
      "button.button",
      { type: "button", class: way === "nextMistake" && "primary", "data-key": way, "aria-label": name, title: name },
      // Not `disabled`, which would drop the focus at the last step.
      { "aria-disabled": !target, "data-repeats": true, onclick: () => target && controls.go(target.id) },
      label,
    );
  };
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => controls.go(chapters[target.selectedIndex].steps[0].id);
  return html(
    "nav.controls",
    { "aria-label": tr("Turns") },
    html(
      "select.button",
      { "data-key": "round", "aria-label": tr("Round"), onchange },
      chapters.map((chapter) => html("option", { selected: chapter === step.chapter }, chapter.name)),
    ),
    html(
      "div.strip",
      html(
        "ol",
        { onscroll: (/** @type {{target: HTMLElement}} */ { target }) => markOverflow(target) },
        step.chapter.steps.map((each) => html("li", stripLink(each, each === step, reader))),
      ),
    ),
    html(
      "div.buttons",
      to("back", "←", tr("Previous turn")),
      to("next", "→", tr("Next turn")),
      to("nextMistake", tr("Next mistake")),
    ),
  );
}

/**
 * @param {Step} step
 * @param {boolean} current
 * @param {Reader} reader
 */
function stripLink(step, current, reader) {
  const { decision } = step;
  const flag = reader.isOpen(step) && flagOf(step);
  const noted = reader.isOpen(step) && Boolean(decision?.shown.notes.length);
  const label = [decision?.position.upcard && tr("Up"), step.name, flag && gradeName(flag), noted && tr("has a note")]
    .filter(Boolean)
    .join(": ");
  let text = tr("End");
  if (decision) text = decision.position.upcard ? tr("Up") : `${decision.turn}`;
  return html(
    "a",
    reader.controls.link(step.id),
    { class: flag, title: label, "aria-label": label, "aria-current": current ? "step" : null, "data-key": step.id },
    { class: noted && "has-note" },
    text,
    flag && sign(flag),
  );
}

/**
 * On a phone the strip scrolls sideways. Bring the current turn to its middle.
 * @param {HTMLElement} view
 */
export function centreStrip(view) {
  const strip = view.querySelector(".strip ol");
  const here = strip?.querySelector("[aria-current]");
  if (!(strip instanceof HTMLElement && here instanceof HTMLElement)) return;
  strip.scrollLeft = here.offsetLeft - (strip.clientWidth - here.offsetWidth) / 2;
  markOverflow(strip);
}

/** @param {HTMLElement} strip */
function markOverflow({ parentElement, scrollLeft, scrollWidth, clientWidth }) {
  parentElement?.classList.toggle("more-before", scrollLeft > 1);
  parentElement?.classList.toggle("more-after", scrollLeft + clientWidth < scrollWidth - 1);
}
