// Showing frames to Python: a small grey copy of each, and then the parts that it asks for. Only one is held.

import { html } from "../common/dom.js";
import { ask, think } from "../shell/requests.js";

const LONGEST_SIDE = 2400; // Pixels. A larger frame is shrunk, since its cards stay large enough to read.
const REST = 1; // Seconds for which the last frame is shown again, so that it counts as standing still.
const CHUNK = 8192; // Few enough bytes to be the arguments of one call.

/** @param {number} width @param {number} height */
export function newCanvas(width, height) {
  const canvas = /** @type {HTMLCanvasElement} */ (html("canvas", { width, height }));
  // Left to itself, Chrome would move a canvas that is often read off the graphics card, where the video is.
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: false }));
  pen.imageSmoothingQuality = "medium";
  return pen;
}

/** The size of the frames that Python sees. @param {number} width @param {number} height */
export function frameSize(width, height) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

/**
 * Returns the name under which Python keeps what it saw.
 * @param {CanvasImageSource} source
 * @param {{width: number, height: number, seconds: number}} size
 * @param {(step: number) => AsyncIterable<number> | Iterable<number>} times At each, the source is drawn.
 * @param {AbortSignal} signal
 */
export async function watch(source, { width, height, seconds }, times, signal) {
  const { recording, small, step } = await ask("video/watch", { width, height, seconds });
  const [frame, copy] = [newCanvas(width, height), newCanvas(...small)];

  /** @param {number} time */
  async function sample(time) {
    copy.drawImage(frame.canvas, 0, 0, ...small);
    const grey = base64(greyOf(copy.getImageData(0, 0, ...small).data));
    const { boxes } = await think("video/sample", { recording, time, grey }, signal);
    for (const box of boxes) {
      const [left, top, right, bottom] = box;
      const rgb = base64(rgbOf(frame.getImageData(left, top, right - left, bottom - top).data));
      await think("video/look", { recording, box, rgb }, signal);
    }
  }

  let last = 0;
  for await (last of times(step)) {
    frame.drawImage(source, 0, 0, width, height);
    await sample(last);
  }
  for (let more = step; more < REST; more += step) await sample(last + more);
  return recording;
}

/** By the usual weights of red, green and blue, in 256ths. @param {Uint8ClampedArray} rgba */
function greyOf(rgba) {
  const grey = new Uint8Array(rgba.length / 4);
  for (let to = 0, from = 0; to < grey.length; to += 1, from += 4) {
    grey[to] = (77 * rgba[from] + 150 * rgba[from + 1] + 29 * rgba[from + 2]) >> 8;
  }
  return grey;
}

/** @param {Uint8ClampedArray} rgba */
function rgbOf(rgba) {
  const rgb = new Uint8Array((rgba.length / 4) * 3);
  for (let to = 0, from = 0; to < rgb.length; to += 3, from += 4) {
    rgb[to] = rgba[from];
    rgb[to + 1] = rgba[from + 1];
    rgb[to + 2] = rgba[from + 2];
  }
  return rgb;
}

/** @param {Uint8Array} bytes */
function base64(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += CHUNK) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHUNK));
  }
  return btoa(text);
}
