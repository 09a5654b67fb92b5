// @ts-check
// An axis's ticks, chosen for its length in pixels so that their labels never run together. It is pure.

import { plain, wrapped } from "./lettering.js";

/** @typedef {import("./protocol.d.ts").Layout["xaxis"]} Axis */
/** @typedef {{ value: number, text: string }} Tick */

const MOST = 7;

/** How far along the axis a value lies: 0 to 1 inside the frame.
 * @type {(axis: Axis, value: number) => number} */
export const share = ({ type, range }, value) =>
  ((type === "log" ? Math.log10(Math.max(value, 1e-300)) : value) - range[0]) / (range[1] - range[0]);

/** @type {(from: number, to: number) => number[]} */
const integers = (from, to) =>
  Array.from({ length: Math.floor(to + 1e-6) - Math.ceil(from - 1e-6) + 1 }, (_, k) => Math.ceil(from - 1e-6) + k);

/** @type {(values: number[], axis: Axis) => Tick[]} */
function written(values, { type, tickformat }) {
  const rounded = values.map((value) => Number(value.toPrecision(12)));
  const sizes = rounded.filter(Boolean).map(Math.abs);
  const extreme = Math.max(...sizes) >= 1e6 || (type === "log" ? Math.min(...sizes) : Math.max(...sizes)) < 1e-4;
  return rounded.map((value) => {
    const [digits, power] = value.toExponential().split("e");
    let text = Math.abs(value) >= 1e4 ? value.toLocaleString("en", { maximumFractionDigits: 8 }) : String(value);
    if (extreme && value) text = `${digits === "1" ? "" : `${digits}×`}10<sup>${Number(power)}</sup>`;
    if (tickformat?.endsWith("%")) text = `${Number((100 * value).toPrecision(12))}%`;
    return { value, text: text.replaceAll("-", "−") };
  });
}

/** Sets of round values on the axis, from the finest to the coarsest.
 * @param {Axis} axis */
function* roundValues({ type, range }) {
  let [low, high] = [Math.min(...range), Math.max(...range)];
  if (type === "log" && high - low >= 0.8) {
    if (high - low < 2) {
      yield integers(low - 1, high).flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
    }
    for (let step = 1; step <= Math.ceil(high - low); step++) {
      yield integers(low / step, high / step).map((k) => 10 ** (k * step));
      // Counted from the top, they may be one more.
      yield integers((low - Math.floor(high)) / step, 0).map((k) => 10 ** (Math.floor(high) + k * step));
    }
    return;
  }
  if (type === "log") [low, high] = [10 ** low, 10 ** high];
  const decade = 10 ** Math.floor(Math.log10((high - low) / 10));
  if (!(decade > 0 && decade < Infinity)) return;
  for (const step of [1, 2, 2.5, 5, 10, 20, 25, 50, 100].map((factor) => factor * decade)) {
    if (step !== 2.5) yield integers(low / step, high / step).map((k) => k * step); // an axis may count things
  }
}

/** `extent` gives the room that a label takes along the axis, and `gap` is the least between two.
 * @type {(axis: Axis, length: number, extent: (markup: string) => number, gap: number) => Tick[]} */
export function ticksOf(axis, length, extent, gap) {
  const inside = (/** @type {number} */ value) => Math.abs(share(axis, value) - 0.5) < 0.5 + 1e-6;
  /** @type {(a: Tick, b: Tick) => number} */
  const apart = (a, b) => length * Math.abs(share(axis, a.value) - share(axis, b.value));
  /** @type {(a: Tick, b: Tick, gap: number) => boolean} */
  const clear = (a, b, gap) => apart(a, b) >= (extent(a.text) + extent(b.text)) / 2 + gap;

  if (axis.tickvals) {
    const given = /** @type {number[]} */ (axis.tickvals).map((value, k) => ({ value, text: axis.ticktext[k] }))
      .filter(({ value }) => inside(value)).sort((a, b) => a.value - b.value);
    // Where a number is left out, its neighbours tell it. Names must all stay, so they wrap.
    const room = Math.min(length, ...given.slice(1).map((tick, k) => apart(tick, given[k]))) - gap / 3;
    if (given.some(({ text }) => /\p{L}{2}|, /u.test(text)) && room > gap) {
      return given.map(({ value, text }) => ({ value, text: wrapped(plain(text), room, extent).join("<br>") }));
    }
    /** @type {Tick[]} */
    const kept = [];
    for (const tick of given) if (!kept.length || clear(kept[kept.length - 1], tick, gap / 2)) kept.push(tick);
    return kept;
  }
  const sets = [...roundValues(axis)].map((values) => values.filter(inside));
  // One tick gives no scale, so where no set fits, the ends of one do.
  const ends = sets.map((values) => values.filter((_, k) => k === 0 || k === values.length - 1)).reverse();
  const choices = [...sets, ...ends].filter(({ length }) => length >= 2 && length <= MOST);
  for (const room of [gap, 0]) {
    for (const values of choices) {
      const ticks = written(values, axis);
      if (ticks.slice(1).every((tick, k) => clear(ticks[k], tick, room))) return ticks;
    }
  }
  return written(choices[0]?.slice(0, 1) ?? [], axis);
}
