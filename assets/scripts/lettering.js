// @ts-check
// The size of a plot's text, known before Plotly draws it. Plotly reads some HTML in text, so "markup" is escaped.

/** @typedef {{ family: string, size: number, weight?: number }} Font */

export const LINE_SPACING = 1.3; // Plotly's

/** Plotly fills in %{…}, and decodes a saved image's entities twice, so "%{" and such as "R&D;" are split in two.
 * @param {string} text */
export const escaped = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")
    .replace(/&amp;(?=\s?#?\w+;)|%(?=\{)/g, "$&<span></span>");

/** @param {string} markup */
export const plain = (markup) =>
  markup.replace(/<[^>]*>/g, "").replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/** @type {Map<string, { width: number, height: number }>} */
const measured = new Map();
/** @type {CanvasRenderingContext2D} */
let context;

/** @type {(markup: string, font: Font) => { width: number, height: number }} */
export function sizeOf(markup, { family, size, weight = 400 }) {
  const font = `${markup.startsWith("<b>") ? 700 : weight} ${size}px ${family}`;
  const known = measured.get(font + markup);
  if (known) return known;
  context ??= /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  context.font = font;
  const lines = markup.split("<br>").map((line) => context.measureText(plain(line)));
  const line = lines[0].fontBoundingBoxAscent + lines[0].fontBoundingBoxDescent || 1.4 * size;
  const width = Math.max(...lines.map(({ width }) => width));
  const found = { width, height: line + LINE_SPACING * size * (lines.length - 1) };
  if (measured.size > 5000) measured.clear();
  measured.set(font + markup, found);
  return found;
}

/** Markup in lines that are at most `room` wide. A word that is wider than that is cut short.
 * @type {(text: string, room: number, widthOf: (markup: string) => number) => string[]} */
export function wrapped(text, room, widthOf) {
  const fits = (/** @type {string} */ line) => widthOf(escaped(line)) <= room;
  if (fits(text)) return [escaped(text)];
  /** @type {string[]} */
  const lines = [];
  for (let word of text.split(" ")) {
    for (const letters = [...word]; !fits(word) && letters.length > 1; word = `${letters.join("")}…`) letters.pop();
    lines.push(lines.length && fits(`${lines.at(-1)} ${word}`) ? `${lines.pop()} ${word}` : word);
  }
  return lines.map(escaped);
}
