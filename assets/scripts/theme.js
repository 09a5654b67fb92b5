// @ts-check
// The colours and type of a plot: the page's, in the dark, on a phone and on a projector.

/** @import { Trace } from "./protocol.d.ts" */
/** @typedef {(name: string) => string} Palette gives a CSS variable's colour */
/** @typedef {{ family: string, size: number, small: number, colour: Palette, print?: boolean }} Look */

const LEAST_CONTRAST = 4.6; // WCAG asks 4.5 of text

/** @type {Map<string, string>} */
const known = new Map();

/** @type {(name: string, read: () => string) => string} */
function remembered(name, read) {
  if (!known.has(name)) known.set(name, read());
  return known.get(name) ?? "";
}

/** @type {Palette} */
export const colour = (name) =>
  known.get(name) ?? remembered(name, () => getComputedStyle(document.documentElement).getPropertyValue(name).trim());

/** Plotly remembers the size of a text by its font's name, so it must not learn the web font's before that is here. */
const family = () =>
  remembered("family", () => {
    const families = getComputedStyle(document.body).fontFamily;
    return document.fonts.check(`1em ${families}`) ? families : families.replace(/^[^,]*,\s*/, "");
  });

/** Calls `listener` when the colours change, and when the font arrives.
 * @param {() => void} listener */
export function onThemeChange(listener) {
  function changed() {
    known.clear();
    listener();
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed);
  const font = `1em ${getComputedStyle(document.body).fontFamily}`;
  if (!document.fonts.check(font)) document.fonts.load(font).then(changed, () => {}); // or the fallback stays
}

/** A copy, since Plotly writes into what it is given, with var(--name) filled in.
 * @template T
 * @param {T} value
 * @param {Palette} palette
 * @returns {T} */
export function coloured(value, palette) {
  /** @type {(value: unknown) => unknown} */
  function copy(value) {
    if (typeof value === "string") return value.startsWith("var(--") ? palette(value.slice(4, -1)) : value;
    if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
    if (Array.isArray(value)) return typeof value.at(-1) === "number" ? value.slice() : value.map(copy);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copy(inner)]));
  }
  return /** @type {T} */ (copy(value));
}

/** The colour of words about a trace: its own, at full strength.
 * @param {Trace} trace */
export const inkOf = ({ line, error_y, marker }) =>
  String(line?.color ?? error_y?.color ?? marker?.color ?? "").replace("-soft", "").replace("faint", "muted");

/** @param {string} hex */
export const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** @param {number[]} rgb */
function luminance(rgb) {
  const [r, g, b] = rgb.map((part) => (part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/** `ink`, darkened or lightened until it can be read on `ground`. Both are written #rrggbb.
 * @type {(ink: string, ground: string) => string} */
export const readable = (ink, ground) =>
  remembered(ink + ground, () => {
    const behind = luminance(channels(ground)) + 0.05;
    const end = behind > 0.23 ? 0 : 255;
    for (let mix = 0; mix < 1.01; mix += 0.05) {
      const mixed = channels(ink).map((part) => Math.round(part + mix * (end - part)));
      const ratio = (luminance(mixed) + 0.05) / behind;
      if (Math.max(ratio, 1 / ratio) < LEAST_CONTRAST) continue;
      return `#${mixed.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
    }
    return end ? "#ffffff" : "#000000";
  });

const projected = () => document.documentElement.dataset.mode === "present";

/** @type {(width: number) => Look} */
export function pageLook(width) {
  const [size, small] = projected() ? [20, 20] : width < 420 ? [13, 12] : [15, 13];
  return { family: family(), size, small, colour };
}

/** A trace with its strokes and markers scaled, for another size of picture.
 * @type {(trace: Trace, stroke: (width: number) => number, dots: number) => Trace} */
export function scaled(trace, stroke, dots) {
  const [{ line, marker, error_y }, drawn] = [trace, { ...trace }];
  if (line?.width) drawn.line = { ...line, width: stroke(line.width) };
  if (marker?.size) {
    drawn.marker = {
      ...marker,
      size: dots * marker.size,
      line: { ...marker.line, width: dots * (marker.line?.width ?? 0) },
    };
  }
  if (error_y) drawn.error_y = { ...error_y, thickness: stroke(error_y.thickness), width: dots * error_y.width };
  return drawn;
}

/** @type {(trace: Trace, width: number) => Trace} */
export const sizedForPage = (trace, width) =>
  projected()
    ? scaled(trace, (own) => Math.max(4, 1.8 * own), 1.5)
    : scaled(trace, (own) => own, width < 420 ? 0.8 : 1);
