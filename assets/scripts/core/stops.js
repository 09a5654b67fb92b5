// @ts-check
// A slider moves over a list of stops, which makes it logarithmic where they are.

/** @param {string} text as the server writes a number */
export const numberOf = (text) => (text === "inf" ? Infinity : Number(text));

/** The index of the stop nearest to `text`.
 * @type {(stops: string[], text: string) => number} */
export function nearest(stops, text) {
  const value = numberOf(text);
  const above = stops.findIndex((stop) => numberOf(stop) >= value);
  if (above <= 0) return above < 0 ? stops.length - 1 : 0;
  return value - numberOf(stops[above - 1]) < numberOf(stops[above]) - value ? above - 1 : above;
}

/** The stops of a slider that ends at another parameter's value, if there is one.
 * @type {(stops: string[], cap?: string) => string[]} */
export const upTo = (stops, cap) => (cap ? [...stops.filter((stop) => numberOf(stop) < numberOf(cap)), cap] : stops);

/** `text`, or the limit that it has passed. A limit that is missing is never passed.
 * @type {(text: string, least?: string, most?: string) => string} */
export function within(text, least, most) {
  if (least && numberOf(text) < numberOf(least)) return least;
  return most && numberOf(text) > numberOf(most) ? most : text;
}
