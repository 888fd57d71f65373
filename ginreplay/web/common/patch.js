// Drawing a screen again by changing only what differs. That is quick, and a button under a finger stays that button.

import { keepingFocus, shown, takeHandlers } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * As `redraw`, but the children given are only a pattern: they may never reach the page, so keep no hold of them.
 * @param {HTMLElement} element @param {Child} children @param {string} [focusKey]
 */
export function patch(element, children, focusKey) {
  const pattern = document.createDocumentFragment();
  pattern.append(...shown(children));
  keepingFocus(element, () => patchChildren(element, pattern), focusKey);
}

/** Nodes of one kind can stand in for each other. @param {Node} node */
const kindOf = (node) =>
  node instanceof Element ? `${node.nodeName} ${node.classList[0]} ${node.getAttribute("data-key")}` : "text";

/** @param {Element} parent @param {Node} pattern */
function patchChildren(parent, pattern) {
  const spare = [...parent.childNodes];
  const children = [...pattern.childNodes].map((wanted) => {
    const kind = kindOf(wanted);
    const index = spare.findIndex((node) => kindOf(node) === kind);
    if (index < 0) return wanted;
    const [node] = spare.splice(index, 1);
    if (node instanceof Element && wanted instanceof Element) patchElement(node, wanted);
    else if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return node;
  });
  for (const node of spare) node.remove();
  children.forEach((child, index) => {
    if (parent.childNodes[index] !== child) parent.insertBefore(child, parent.childNodes[index] ?? null);
  });
}

/** @param {Element} element @param {Element} pattern */
function patchElement(element, pattern) {
  if (element.matches(".card, .suit") && element.isEqualNode(pattern)) return; // These have no handlers to renew.
  for (const name of element.getAttributeNames()) {
    if (!pattern.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const name of pattern.getAttributeNames()) {
    const value = pattern.getAttribute(name) ?? "";
    if (element.getAttribute(name) === value) continue;
    // A content security policy forbids the `style` attribute, but not this.
    if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
    else element.setAttribute(name, value);
  }
  if (element instanceof HTMLInputElement && element.value !== element.defaultValue) {
    element.value = element.defaultValue;
  }
  takeHandlers(element, pattern);
  patchChildren(element, pattern);
}
