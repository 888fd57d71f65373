// Building elements. Text only ever becomes text nodes, so nothing in a log can be taken for markup.

/** @typedef {Node | string | number | boolean | null | undefined | Children} Child Only nodes and strings are shown. */
/** @typedef {Child[]} Children */
/** @typedef {string | number | boolean | null | undefined | Style | ((event: any) => unknown)} Attribute */
/** @typedef {Record<string, Attribute>} Attributes */
/** @typedef {Record<string, string | number>} Style */
/** @typedef {Record<string, (event: Event) => unknown>} Handlers */

/** @type {WeakMap<Element, Handlers>} */
const handlers = new WeakMap();

/**
 * `html("a.button.wide", {href}, ...children)`. The attributes are optional, and empty children are left out.
 * @param {string} name
 * @param {...(Attributes | Child)} parts
 */
export function html(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElement(tag), classes, parts);
}

/**
 * @param {string} name
 * @param {...(Attributes | Child)} parts
 */
export function svg(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {string[]} classes
 * @param {(Attributes | Child)[]} parts
 */
function fill(element, classes, parts) {
  if (classes.length) element.classList.add(...classes);
  for (const part of parts) {
    if (part?.constructor === Object) {
      for (const [name, value] of Object.entries(part)) setAttribute(element, name, value);
    } else {
      element.append(...shown(/** @type {Child} */ (part)));
    }
  }
  return element;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {Attribute} value
 */
function setAttribute(element, name, value) {
  if (value === null || value === undefined) return;
  if (typeof value === "function") {
    setHandlers(element, { ...handlers.get(element), [name.slice("on".length)]: value });
  } else if (typeof value === "object") {
    // A content security policy forbids the `style` attribute, but not this.
    for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, `${setting}`);
  } else if (name === "class") {
    if (value) element.classList.add(...`${value}`.split(" ").filter(Boolean));
  } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
    element.toggleAttribute(name, value);
  } else {
    element.setAttribute(name, `${value}`);
  }
}

/** @param {Event} event */
const handle = (event) => handlers.get(/** @type {Element} */ (event.currentTarget))?.[event.type]?.(event);

/** @param {Element} element @param {Handlers} byType */
function setHandlers(element, byType) {
  handlers.set(element, byType);
  for (const type in byType) element.addEventListener(type, handle);
}

/** Make an element answer events as another would. @param {Element} element @param {Element} other */
export function takeHandlers(element, other) {
  const byType = handlers.get(other);
  if (byType) setHandlers(element, byType);
  else handlers.delete(element);
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
export function shown(child) {
  if (Array.isArray(child)) return child.flatMap(shown);
  return child instanceof Node || (typeof child === "string" && child) ? [child] : [];
}

/**
 * Replace an element's children. The focus stays on the control with the same `data-key`, or goes to `focusKey`.
 * @param {HTMLElement} element
 * @param {Child} children
 * @param {string} [focusKey]
 */
export function redraw(element, children, focusKey) {
  keepingFocus(element, () => element.replaceChildren(...shown(children)), focusKey);
}

/** @param {HTMLElement} element @param {() => void} changeChildren @param {string} [focusKey] */
export function keepingFocus(element, changeChildren, focusKey) {
  const hadFocus = element.contains(document.activeElement);
  const key = focusKey ?? (hadFocus && document.activeElement?.getAttribute("data-key"));
  changeChildren();
  const target = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (target instanceof HTMLElement) {
    target.focus({ preventScroll: true });
  } else if (hadFocus && !element.contains(document.activeElement)) {
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
}

/**
 * A sentence with its cards picked out, and each score kept on one line.
 * @param {string} words
 */
export function prose(words) {
  return words.split(/((?:10|[2-9AJQK])[♠♥♦♣]|\b\d+-\d+\b)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.includes("-")
      ? html("span.unbroken", part)
      : html("b.named", { class: /[♥♦]/.test(part) && "red" }, part);
  });
}

/** @param {string} words */
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/**
 * @param {string} name Its class.
 * @param {string} title
 * @param {Child} note
 * @param {Children} children
 */
export const panel = (name, title, note, ...children) =>
  html(`section.panel.${name}`, html("header", html("h2", title), note && html("p.note", note)), children);

/** @param {string[]} headings @param {Child} rows */
export function figuresTable(headings, rows) {
  const cells = headings.map((heading) => html("th", { scope: "col" }, heading));
  return html("table.figures", html("thead", html("tr", cells)), html("tbody", rows));
}

/** @param {Children} entries */
export const legend = (...entries) =>
  html(
    "ul.legend",
    entries.filter(Boolean).map((entry) => html("li", entry)),
  );

/**
 * @param {string} key Lets the focus find the same control again after a `redraw`.
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export const button = (key, label, onclick) =>
  html("button.button", { type: "button", "data-key": key, onclick }, label);

/**
 * Whether a key press is meant for a text field or for the browser, and so is no shortcut of ours.
 * @param {KeyboardEvent} event
 */
export function isForOthers(event) {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  // Some keyboards need AltGr for the brackets, and it counts as both Ctrl and Alt.
  return Boolean(typing) || event.defaultPrevented || event.metaKey || event.ctrlKey !== event.altKey;
}
