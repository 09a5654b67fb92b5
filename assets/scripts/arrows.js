// @ts-check
// Labels for whatever leaves the frame, curve, bar or marker, with the value that it reaches.

import { inkOf } from "./theme.js";
import { share } from "./ticks.js";

/** @import { Annotation, Layout, Trace } from "./protocol.d.ts" */
/** @typedef {Layout["xaxis"]} Axis */

export const ABOVE_FRAME = {
  xref: "paper",
  yref: "paper",
  y: 1,
  xanchor: "center",
  yanchor: "bottom",
  showarrow: false,
  borderpad: 0,
  bgcolor: "var(--panel)",
};

/** Three digits, as `components/text.py` writes them.
 * @param {number} value */
export function shortNumber(value) {
  const size = Math.abs(value);
  if (size >= 999.5 && size < 1e6) return Math.round(value).toLocaleString("en").replace("-", "−");
  const text = (size > 0 && size < 1e-4) || size >= 1e6 ? value.toExponential(2) : value.toPrecision(3);
  return text.replace("+", "").replaceAll("-", "−");
}

/** @type {(axis: Axis, value: number) => string} */
const inUnitsOf = (axis, value) => axis.tickformat?.endsWith("%") ? `${shortNumber(100 * value)}%` : shortNumber(value);

/** The points of each series, with a family's together. The top of a stack speaks for all of it.
 * @param {Trace[]} traces */
function seriesOf(traces) {
  /** @type {Map<unknown, { trace: Trace, points: number[][] }>} */
  const found = new Map();
  for (const trace of traces.filter(({ z, hoverinfo }) => !z && hoverinfo !== "skip")) {
    const before = found.get(trace.stackgroup ?? trace.meta)?.points ?? [];
    const heights = /** @type {(number | null)[]} */ (trace.y);
    const points = heights.map((y, k) => [trace.x[k], y ?? Infinity]);
    const stacked = () => points.map(([x, y], k) => [x, y + (before[k]?.[1] ?? 0)]);
    found.set(trace.stackgroup ?? trace.meta, { trace, points: trace.stackgroup ? stacked() : [...before, ...points] });
  }
  return found.values();
}

/** `letters` fit across the frame. `fittable` says that fitting the axes would bring something into view.
 * The `labels` begin with those that are `there` already, and keep clear of them.
 * @type {(traces: Trace[], xaxis: Axis, yaxis: Axis, letters: number, there?: Annotation[]) =>
 *   { labels: Annotation[], fittable: boolean }} */
export function arrows(traces, xaxis, yaxis, letters, there = []) {
  const labels = [...there];
  let fittable = false;
  for (const { trace, points } of [...seriesOf(traces)].reverse().sort((a, b) => rank(a.trace) - rank(b.trace))) {
    const ink = inkOf(trace);
    const placed = points.map(([x, y]) => ({ x, y, across: share(xaxis, x), up: share(yaxis, y) }));
    const isLevel = points.length === 2 && trace.mode === "lines"; // both its ends may lie beyond the frame
    const onAxis = trace.cliponaxis === false; // such marks have no height of their own
    const inside = placed.filter(({ across }) => !onAxis && (isLevel || (across > -1e-3 && across < 1.001)));
    const above = inside.filter(({ up }) => up > 1.001).sort((a, b) => b.y - a.y || 0);
    // On a log axis, a curve that touches 0 is only a rounding error away from any depth.
    const below = inside.filter(({ up, y }) => up < -1e-3 && (yaxis.type !== "log" || y > 1e-9)).sort((a, b) =>
      a.y - b.y
    );
    // The flanks of a divergence are no reason to fit.
    const diverges = above[0]?.y === Infinity;
    const allAbove = above.length === inside.length;
    if (below.length || (above.some(({ y }) => y < Infinity) && (!diverges || allAbove))) fittable = true;

    for (const [sign, edge, [furthest, ...rest]] of /** @type {const} */ ([["↑", 1, above], ["↓", 0, below]])) {
      if (!furthest) continue;
      // A label that moved would stand over another marker or bar, so those stay put, and each gets an arrow.
      const apart = Boolean(trace.error_y) || trace.type === "bar";
      const text = sign + (furthest.y === Infinity ? "diverges" : inUnitsOf(yaxis, furthest.y));
      const shown = add(labels, label(text, furthest.across, edge, ink), letters, apart ? 0 : 0.5);
      const said = shown || (!apart && labels.some((other) => other.text === text));
      for (const { across } of [...(said ? [] : [furthest]), ...(apart ? rest : [])]) {
        const x = Math.min(Math.max(across, 1 / letters), 1 - 1 / letters);
        const near = labels.filter((other) => other.text === sign && Math.abs(Number(other.x) - x) < 1.5 / letters);
        if (near.length) continue;
        labels.push({ ...label(sign, x, edge, ink), yanchor: "top", yshift: edge ? 0 : 36, bgcolor: undefined });
      }
    }
    const beyond = trace.mode === "markers" && placed.findLast(({ across, y }) => across > 1.001 && y < Infinity);
    if (beyond) {
      add(labels, label(`${inUnitsOf(xaxis, beyond.x)}→`, 1, Math.min(Math.max(beyond.up, 0), 0.9), ink), letters);
    }
  }
  return { labels, fittable };
}

/** Live curves come before markers, and those before what is faint or pinned.
 * @param {Trace} trace */
const rank = ({ opacity, mode }) => (opacity ? 2 : Number(mode === "markers"));

/** @type {(text: string, x: number, y: number, ink: string) => Annotation} */
const label = (text, x, y, ink) => ({ ...ABOVE_FRAME, text, x, y, font: { color: ink } });

/** A label moves aside for those before it. It is dropped if one there says the same, or if there is no room.
 * @type {(labels: Annotation[], wanted: Annotation, letters: number, reach?: number) => boolean} */
function add(labels, wanted, letters, reach = 0.35) {
  const half = (/** @type {Annotation} */ { text = "" }) => (text.length + 1) / letters / 2;
  const row = labels.filter((other) =>
    other.yanchor === "bottom" && Math.abs(Number(other.y) - Number(wanted.y)) < 0.06
  );
  const inTheWay = (/** @type {number} */ x) =>
    row.filter((other) => Math.abs(Number(other.x) - x) < half(other) + half(wanted) - 1e-9);
  const home = Math.min(Math.max(Number(wanted.x), half(wanted)), 1 - half(wanted));
  if (inTheWay(home).some(({ text }) => text === wanted.text)) return false;
  const beside = row.flatMap((other) => [1, -1].map((side) => Number(other.x) + side * (half(other) + half(wanted))));
  const isFree = (/** @type {number} */ x) => x >= half(wanted) && x <= 1 - half(wanted) && !inTheWay(x).length;
  const shift = (/** @type {number} */ x) => Math.abs(x - home);
  const [x] = [home, ...beside].filter((x) => isFree(x) && shift(x) <= reach).sort((a, b) => shift(a) - shift(b));
  if (x !== undefined) labels.push({ ...wanted, x });
  return x !== undefined;
}
