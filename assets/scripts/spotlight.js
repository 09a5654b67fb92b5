// @ts-check
// One member's sample, shown on a plot's dots: left out, drawn once, or drawn twice or more.

import { make, maybe } from "./dom.js";

/** @import { Spotlight, Trace } from "./protocol.d.ts" */

// By the number of draws. The dots keep their colour and shape, which may tell their label.
const LOOKS = [
  { words: "left out", scale: 1.1, hollow: true },
  { words: "drawn once", scale: 1.3, hollow: false },
  { words: "drawn twice or more", scale: 1.9, hollow: false },
];

/** @param {number} count */
const lookOf = (count) => LOOKS[Math.min(count, LOOKS.length - 1)];

/** @type {(trace: Trace, counts: number[]) => object} */
function markerOf({ marker = {} }, counts) {
  const { symbol = "circle", size = 8 } = marker;
  const looks = counts.map(lookOf);
  return {
    ...marker,
    opacity: 1, // Plotly fades markers that differ in size
    size: looks.map(({ scale }) => scale * size),
    symbol: looks.map(({ hollow }) => (hollow ? `${symbol}-open` : symbol)),
  };
}

/** The traces with that member's curve and sample picked out.
 * @type {(traces: Trace[], spotlight: Spotlight | null, member?: number) => Trace[]} */
export function withSample(traces, spotlight, member) {
  const counts = spotlight?.counts[member ?? spotlight.resting ?? -1];
  if (!spotlight || !counts) return traces;
  const dots = traces.filter(({ meta }) => spotlight.dots.includes(meta ?? ""));
  // After an edit, the dots may arrive before the members that are trained on them.
  if (dots.reduce((sum, { x }) => sum + x.length, 0) !== counts.length) return traces;
  const curve = traces.filter(({ meta }) => meta === spotlight.curves)[member ?? -1];
  const left = [...counts];
  return traces.map((trace) => {
    if (dots.includes(trace)) return { ...trace, marker: markerOf(trace, left.splice(0, trace.x.length)) };
    return curve && trace.meta === spotlight.line ? { ...trace, x: curve.x, y: curve.y } : trace;
  });
}

/** The key lies over the plot's top margin, so that nothing moves for it.
 * @type {(plot: HTMLElement, spotlight: Spotlight | null, member?: number) => void} */
export function showSampleKey(plot, spotlight, member) {
  maybe(".sample-key", plot)?.remove();
  const counts = spotlight?.counts[member ?? -1];
  if (!spotlight || !counts) return;
  const entries = LOOKS.flatMap((look, draws) => {
    const dots = counts.filter((count) => lookOf(count) === look).length;
    if (draws > 1 && !dots && !spotlight.bootstrap) return [];
    const swatch = make(look.hollow ? "i.hollow" : "i");
    swatch.style.fontSize = `${look.scale / 2}em`;
    return [make("span", {}, swatch, `${dots} ${look.words}${draws ? "" : " (out-of-bag)"}`)];
  });
  const name = make("b", {}, spotlight.bootstrap ? "Its bootstrap sample:" : "Its sample:");
  plot.append(make("div.sample-key", {}, name, ...entries.reverse()));
}
