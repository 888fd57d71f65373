// The frame that a doubt is about, with its place marked and enlarged.

import { html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { newCanvas } from "./watching.js";

/** @import { Query } from "#python" */

/**
 * @typedef {object} Pictures
 * @property {number} width
 * @property {number} height
 * @property {number} seconds None for a screenshot.
 * @property {(time: number) => Promise<CanvasImageSource>} at
 */

const MARKER = "#ff2d95"; // No felt and no card has this colour.
const CLOSE_UP = 360; // Pixels on its longer side.
const AROUND = 0.6; // The close-up shows this much more on each side, as a share of the place's shorter side.
const BEFORE = 0.05; // Seconds. The cards stood still until the doubt's time, but may move straight after it.

/** As a video player shows it. @param {number} seconds */
export const clock = (seconds) =>
  new Date(seconds * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^00:0?|^0/, "");

/** @param {Query} query @param {Pictures} pictures */
export function evidenceView({ time, box }, { width, height, seconds, at }) {
  const frame = newCanvas(width, height);
  const close = box && closeUp(box);
  const shownAt = html("span.number");
  let offset = 0;

  /** @param {number} by Seconds. */
  async function show(by) {
    if (time + offset + by < -1 || time + offset + by > seconds + 1) return;
    offset += by;
    const when = Math.max(0, Math.min(time + offset, seconds) - BEFORE);
    shownAt.textContent = clock(when);
    frame.drawImage(await at(when), 0, 0, width, height);
    if (!box || !close) return;
    close.draw(frame.canvas);
    if (!offset) outline(frame, box, Math.max(width, height) / 160);
  }

  /** @type {(label: string, by: number) => HTMLElement} */
  const stepButton = (label, by) =>
    html("button.button", { type: "button", "data-repeats": true, onclick: () => show(by) }, label);
  const steps = html("div.buttons", stepButton(tr("Earlier"), -1), shownAt, stepButton(tr("Later"), 1));
  const enlarge = () => figure.classList.toggle("enlarged");
  const whole = html("button", { type: "button", "aria-label": tr("Enlarge the picture"), onclick: enlarge });
  whole.append(frame.canvas);
  const figure = html("div.evidence", whole, seconds > 0 && steps);
  show(0);
  return { figure, closeUp: close?.canvas };
}

/** @param {number[]} box */
function closeUp([left, top, right, bottom]) {
  const margin = AROUND * Math.min(right - left, bottom - top);
  const [width, height] = [right - left + 2 * margin, bottom - top + 2 * margin];
  const scale = Math.max(1, CLOSE_UP / Math.max(width, height));
  const pen = newCanvas(Math.round(width * scale), Math.round(height * scale));
  pen.setTransform(scale, 0, 0, scale, (margin - left) * scale, (margin - top) * scale);
  /** @param {HTMLCanvasElement} frame */
  function draw(frame) {
    pen.drawImage(frame, 0, 0);
    outline(pen, [left, top, right, bottom], Math.max(width, height) / 100);
  }
  return { canvas: pen.canvas, draw };
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} box @param {number} thickness */
function outline(pen, [left, top, right, bottom], thickness) {
  pen.strokeStyle = MARKER;
  pen.lineWidth = thickness;
  pen.strokeRect(left, top, right - left, bottom - top);
}
