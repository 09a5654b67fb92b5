// @ts-check
// The axis of a plot of weights. It is fitted here, since bars can also come from a job or a pin.

/** @import { Layout, Trace } from "./protocol.d.ts" */

const ROUND = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10];
const HEADROOM = 1.2; // for a bar's label, and for growing a little during a drag

/** A round top that the tallest bar nearly reaches. Other plots get none.
 * @type {(traces: Trace[], yaxis: Layout["yaxis"]) => number | undefined} */
export function weightsTop(traces, yaxis) {
  if (!traces.some(({ type, meta }) => type === "bar" && meta === "weights")) return;
  const wanted = HEADROOM * Math.max(...traces.flatMap(({ y }) => y));
  if (!(wanted > 0)) return;
  const decade = 10 ** Math.floor(Math.log10(wanted));
  const top = decade * (ROUND.find((step) => step * decade >= wanted) ?? 10);
  return wanted > 1 ? Math.max(yaxis.range[1], 1) : top;
}
