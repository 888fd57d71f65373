// Building elements. Text only ever becomes text nodes, so nothing in a log can be taken for markup.

/** `html("a.button.wide", {href}, ...children)`. The attributes are optional, and empty children are left out. */
const html = (name, ...parts) => build("http://www.w3.org/1999/xhtml", name, parts);
const svg = (name, ...parts) => build("http://www.w3.org/2000/svg", name, parts);

function build(namespace, name, parts) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElementNS(namespace, tag);
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key === "class") classes.push(value);
    else if (key.startsWith("on")) element[key] = value;
    else if (value != null) element.setAttribute(key, value);
  }
  element.classList.add(...classes.filter(Boolean));
  for (const child of parts.flat(Infinity)) if (child) element.append(child);
  return element;
}

/** A sentence with its cards picked out. */
function prose(words) {
  const parts = words.split(/((?:10|[2-9AJQK])[♠♥♦♣])/);
  return parts.map((part, index) => (index % 2 ? html("b.named", { class: /[♥♦]/.test(part) && "red" }, part) : part));
}

function signed(points, decimals = 1) {
  const size = Math.abs(points).toFixed(decimals);
  return Number(size) ? (points < 0 ? "−" : "+") + size : size;
}

const plural = (count, noun, nouns = `${noun}s`) => `${count} ${count === 1 ? noun : nouns}`;
const capital = (words) => words[0].toUpperCase() + words.slice(1);

const panel = (name, title, note, ...children) =>
  html(`section.panel.${name}`, html("header", html("h2", title), note && html("p.note", note)), children);

const legend = (...entries) =>
  html(
    "ul.legend",
    entries.filter(Boolean).map((entry) => html("li", entry)),
  );

/** `key` lets the focus find the same control again after the page is drawn anew. */
const button = (key, label, onclick) => html("button.button", { "data-key": key, onclick }, label);
