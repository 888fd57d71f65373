// A double tap is one tap: near the last tap, another counts only on something that the player has had time to see.

const TIME_TO_SEE = 300; // Milliseconds. A bounce comes within 250, and nobody reads a card and answers sooner.
const FINGERTIP = 40; // Pixels. Further off than this, the finger was moved on purpose.
const SAME_SPOT = 12; // Pixels: half a card's width in the narrowest grid. A bounce can cross into the next card.
const CONTROLS = "a, button, summary, label";

/**
 * The last tap that counted.
 * @type {{x: number, y: number, name: string, controls: {name: string, box: DOMRect}[], look: string, since: number}}
 */
let last;

/** Call once. Keys are not affected, nor are controls marked `data-repeats`, such as a review's arrows. */
export function ignoreDoubleTaps() {
  document.addEventListener("click", onclick, { capture: true });
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["data-version", "open"] };
  new MutationObserver(noticeChange).observe(document.body, changes);
}

/** @param {MouseEvent} event */
function onclick(event) {
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  // A label passes its tap on to its input, which is no second tap.
  if (!control || !event.detail || event.target instanceof HTMLInputElement) return;
  if (last && isTooSoon(event, control)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const { x, y, timeStamp } = event;
  const inReach = (control.closest("dialog") ?? document).querySelectorAll(CONTROLS);
  const controls = [...inReach].map((each) => ({ name: nameOf(each), box: each.getBoundingClientRect() }));
  last = { x, y, name: nameOf(control), controls, look: lookAt(x, y), since: timeStamp };
}

/** @param {MouseEvent} event @param {Element} control */
function isTooSoon({ x, y, timeStamp }, control) {
  if (timeStamp - last.since > TIME_TO_SEE && !control.closest("[aria-busy=true]")) return false;
  const name = nameOf(control);
  if (name === last.name) return !control.hasAttribute("data-repeats");
  const distance = Math.hypot(x - last.x, y - last.y);
  const wasThere = last.controls.some(
    ({ name: seen, box }) => seen === name && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom,
  );
  return distance < (wasThere ? SAME_SPOT : FINGERTIP);
}

/** A reply can be slow, so the time to see starts again whenever something new comes under the finger. */
function noticeChange() {
  const look = last && lookAt(last.x, last.y);
  if (last && look !== last.look) Object.assign(last, { look, since: performance.now() });
}

/** The control at a spot, and the state of the game that it would act on. @param {number} x @param {number} y */
function lookAt(x, y) {
  const control = document.elementFromPoint(x, y)?.closest(CONTROLS);
  return control ? `${nameOf(control)} ${control.closest("[data-version]")?.getAttribute("data-version")}` : "";
}

/** What tells a control from the others, even once it has been drawn again. @param {Element} control */
const nameOf = (control) =>
  control.getAttribute("data-key") ?? control.getAttribute("aria-label") ?? control.textContent ?? "";
