// The player's language. Every label is one whole template, which passes through here.

/** For `Intl`. */
export const language = "en";

/**
 * The translated message, with its fields filled in. The field `context` tells two meanings of one wording apart.
 * @param {string} message
 * @param {Record<string, string | number>} [fields]
 */
export function tr(message, fields = {}) {
  return message.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
}

/**
 * The same for a message whose form depends on `count`, which is also a field.
 * @param {string} singular @param {string} plural @param {number} count
 * @param {Record<string, string | number>} [fields]
 */
export function trn(singular, plural, count, fields = {}) {
  return tr(count === 1 ? singular : plural, { ...fields, count: count.toLocaleString(language) });
}

/** "a, b and c". @param {string[]} items */
export function listed(items) {
  if (items.length < 2) return items.join("");
  const others = items.slice(0, -1).reduce((item, next) => tr("{item}, {next}", { item, next }));
  return tr("{others} and {last}", { others, last: items[items.length - 1] });
}
