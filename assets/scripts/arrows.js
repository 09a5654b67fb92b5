// @ts-check
// Labels for whatever leaves the frame, curve, bar or marker, with the value that it reaches.

/** @import { Annotation, Layout, Trace } from "./protocol.d.ts" */
/** @typedef {Layout["xaxis"]} Axis */

/** Three digits, as `components/text.py` writes them.
 * @param {number} value */
export function shortNumber(value) {
  const size = Math.abs(value);
  const small = size && size < 1e-4 || size >= 1e6 ? value.toExponential(2) : value.toPrecision(3);
  return (size >= 999.5 && size < 1e6 ? Math.round(value).toLocaleString("en") : small).replace("+", "").replaceAll(
    "-",
    "−",
  );
}

/** How far along the axis a value lies: 0 to 1 inside the frame.
 * @type {(axis: Axis, value: number) => number} */
const share = ({ type, range: [low, high] }, value) =>
  ((type === "log" ? Math.log10(value) : value) - low) / (high - low);

/** The points of each series, with a family's together. The top of a stack speaks for all of it.
 * @param {Trace[]} traces */
function seriesOf(traces) {
  /** @type {Map<unknown, { trace: Trace, points: number[][] }>} */
  const found = new Map();
  for (const trace of traces.filter(({ z, hoverinfo }) => !z && hoverinfo !== "skip")) {
    const before = found.get(trace.stackgroup ?? trace.meta)?.points ?? [];
    /** @type {number[][]} */
    const points = trace.y.map((
      /** @type {number | null} */ y,
      /** @type {number} */ k,
    ) => [trace.x[k], y ?? Infinity]);
    const stacked = () => points.map(([x, y], k) => [x, y + (before[k]?.[1] ?? 0)]);
    found.set(trace.stackgroup ?? trace.meta, { trace, points: trace.stackgroup ? stacked() : [...before, ...points] });
  }
  return found.values();
}

/** `fittable` says that fitting the axes would bring something into view.
 * @type {(traces: Trace[], xaxis: Axis, yaxis: Axis) => { labels: Annotation[], fittable: boolean }} */
export function arrows(traces, xaxis, yaxis) {
  /** @type {Annotation[]} */
  const labels = [];
  let fittable = false;
  for (const { trace, points } of seriesOf(traces)) {
    const ink = (trace.line?.color ?? trace.marker?.color ?? "").replace("-soft", "").replace("faint", "muted");
    const isLevel = points.length === 2 && trace.mode === "lines"; // both its ends may lie beyond the frame
    const placed = points.map(([x, y]) => ({ x, y, across: share(xaxis, x), up: share(yaxis, y) }));
    const inside = placed.filter(({ across }) => isLevel || (across > -1e-3 && across < 1.001)).sort((a, b) =>
      a.y - b.y || 0
    );
    const [lowest, highest] = [inside.find(({ up }) => up > -Infinity), inside.find(({ y }) => y === inside.at(-1)?.y)];
    if (highest && highest.up > 1.001) {
      add(labels, highest.y === Infinity ? "↑diverges" : `↑${shortNumber(highest.y)}`, highest.across, 1, ink);
    }
    // On a log axis, a curve that touches 0 is only a rounding error away from any depth.
    const sunk = lowest && lowest.up < -1e-3 && (yaxis.type !== "log" || lowest.y > 1e-9);
    if (sunk) add(labels, `↓${shortNumber(lowest.y)}`, lowest.across, 0, ink);
    fittable ||= Boolean(sunk) || (highest?.y !== Infinity && (highest?.up ?? 0) > 1.001) ||
      (lowest?.y !== Infinity && (lowest?.up ?? 0) > 1.001);
    const beyond = trace.mode === "markers" && placed.findLast(({ across, y }) => across > 1.001 && y < Infinity);
    if (beyond) add(labels, `${shortNumber(beyond.x)}→`, 1, Math.min(Math.max(beyond.up, 0), 0.95), ink);
  }
  return { labels, fittable };
}

/** Labels for the same part of an edge line up side by side. Equal ones appear once, and a crowd is cut short.
 * @type {(labels: Annotation[], text: string, across: number, up: number, ink: string) => void} */
function add(labels, text, across, up, ink) {
  const xanchor = across < 0.25 ? "left" : across > 0.75 ? "right" : "center";
  const neighbours = labels.filter((other) => other.xanchor === xanchor && Math.abs((other.y ?? 0) - up) < 0.05);
  if (neighbours.length > 1 || neighbours.some((other) => other.text === text)) return;
  const width = neighbours.reduce((sum, other) => sum + 8 * (other.text?.length ?? 0) + 10, 0);
  labels.push({
    text,
    x: neighbours[0]?.x ?? Math.min(Math.max(across, 0), 1),
    xshift: xanchor === "right" ? -width : width,
    y: neighbours[0]?.y ?? up,
    xref: "paper",
    yref: "paper",
    xanchor,
    yanchor: "bottom",
    showarrow: false,
    borderpad: 0,
    bgcolor: "var(--panel)",
    font: { color: ink },
  });
}
