// The player's language. Every label is one whole template, which passes through here.

import { LANGUAGES, PREFERRED } from "./languages.js";
import { recall } from "./memory.js";

/**
 * A language's labels by their English, which a context precedes as in gettext. Those with a count have several forms.
 * @typedef {{code: string, form: (count: number) => number, labels: Map<string, string[]>}} Catalogue
 */

/** @type {Catalogue} */
const ENGLISH = { code: "en", form: () => 0, labels: new Map() };

const asked = [recall("language"), PREFERRED, ...navigator.languages].flatMap((tag) =>
  tag ? [tag, tag.split("-")[0]] : [],
);

/** The language that the player wants. */
export const wanted = asked.find((code) => Object.hasOwn(LANGUAGES, code)) ?? Object.keys(LANGUAGES)[0];

const { address } = LANGUAGES[wanted];
/** @type {Catalogue} */
const catalogue = address ? await import(address).catch(() => ENGLISH) : ENGLISH;

/** The language in use: English if the wanted one could not be downloaded. */
export const language = catalogue.code;

/**
 * The translated message, with its fields filled in. The field `context` tells two meanings of one wording apart.
 * @param {string} message
 * @param {Record<string, string | number>} [fields]
 */
export function tr(message, fields = {}) {
  const key = fields.context ? `${fields.context}\u0004${message}` : message;
  return filled(catalogue.labels.get(key)?.[0] ?? message, fields);
}

/**
 * The same for a message whose form depends on `count`, which is also a field.
 * @param {string} singular @param {string} plural @param {number} count
 * @param {Record<string, string | number>} [fields]
 */
export function trn(singular, plural, count, fields = {}) {
  const form = catalogue.labels.get(singular)?.[catalogue.form(count)] ?? (count === 1 ? singular : plural);
  return filled(form, { ...fields, count: count.toLocaleString(language) });
}

/** "a, b and c". @param {string[]} items */
export function listed(items) {
  if (items.length < 2) return items.join("");
  const others = items.slice(0, -1).reduce((item, next) => tr("{item}, {next}", { item, next }));
  return tr("{others} and {last}", { others, last: items[items.length - 1] });
}

/** Sentences in a row, less any that are empty. Not every language puts a space between them. @param {string[]} some */
export function sentences(...some) {
  const [first = "", ...others] = some.filter(Boolean);
  return others.reduce((sentence, next) => tr("{sentence} {next}", { sentence, next }), first);
}

/** @param {string} template @param {Record<string, string | number>} fields */
function filled(template, fields) {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
}
