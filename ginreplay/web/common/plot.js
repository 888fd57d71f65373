// The frame of a chart: a column for each thing plotted, and round values up the side.

import { svg } from "./dom.js";

/** @import { Child, Children } from "./dom.js" */

const MARGIN = { left: 36, right: 12, top: 16, bottom: 24 };
const GRID_STEPS = [0.5, 1, 2, 5, 10, 20, 25, 50, 100]; // The first that gives few enough lines is used.
const MOST_GRID_LINES = 5;
const LETTER_WIDTH = 6.5;
const LABEL_LETTERS = 6; // Each label has room for this many, so that short ones do not crowd.

/** @param {number} level */
export const pointsLevel = (level) => (level > 0 ? `+${level}` : `${level}`.replace("-", "−"));
/** @param {number} level */
export const percentLevel = (level) => `${level}%`;

/** A chart is scaled to its panel, so on a phone it is drawn narrower, to keep its letters their size. */
const usualWidth = () => Math.min(400, innerWidth - 50);

export class Plot {
  /**
   * @param {number} columns
   * @param {number[]} values All that must fit.
   */
  constructor(columns, values, width = usualWidth(), height = 200) {
    this.width = width;
    this.height = height;
    this.floor = height - MARGIN.bottom;
    this.columns = columns;
    this.column = (width - MARGIN.left - MARGIN.right) / columns;
    this.levels = gridLevels(values);
  }

  /** @param {number} index */
  x(index) {
    return MARGIN.left + this.column * (index + 0.5);
  }

  /** @param {number} value */
  y(value) {
    const [low, high] = [Math.min(...this.levels), Math.max(...this.levels)];
    return MARGIN.top + ((high - value) / (high - low)) * (this.floor - MARGIN.top);
  }

  /**
   * The attributes of a rectangle that covers a column.
   * @param {number} index
   */
  band(index) {
    return { x: this.x(index) - this.column / 2, y: 0, width: this.column, height: this.floor, rx: 3 };
  }

  /**
   * Whether a column has room for a label. The last always has.
   * @param {number} index
   */
  isLabelled(index, letters = LABEL_LETTERS) {
    return (this.columns - 1 - index) % Math.ceil(((letters + 1) * LETTER_WIDTH) / this.column) === 0;
  }

  /**
   * @param {{label: string, level: (level: number) => string, columns: string[]}} words
   * @param {Children} marks
   */
  draw({ label, level, columns }, ...marks) {
    const grid = this.levels.map((value) => [
      svg("path.rule", { d: `M${MARGIN.left} ${this.y(value)}H${this.width - MARGIN.right}`, class: !value && "zero" }),
      svg("text.level", { x: MARGIN.left - 6, y: this.y(value) + 4 }, level(value)),
    ]);
    const letters = Math.max(LABEL_LETTERS, ...columns.map((name) => name.length));
    const labels = columns.map(
      (name, index) => this.isLabelled(index, letters) && svg("text", { x: this.x(index), y: this.height - 6 }, name),
    );
    const attributes = { viewBox: `0 0 ${this.width} ${this.height}`, role: "img", "aria-label": label };
    return svg("svg.plot", attributes, grid, labels, marks);
  }
}

/**
 * A mark as a legend shows it.
 * @param {Child} drawing
 */
export const plotKey = (drawing) => svg("svg.plot", { viewBox: "-8 -8 16 16", "aria-hidden": true }, drawing);

/**
 * Round values that span these.
 * @param {number[]} values
 */
function gridLevels(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const gap = GRID_STEPS.find((step) => (most - least) / step <= MOST_GRID_LINES) ?? Math.max(...GRID_STEPS);
  const last = Math.ceil(most / gap);
  const first = Math.min(Math.floor(least / gap), last - 1);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * gap);
}
