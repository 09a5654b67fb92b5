// @ts-check
// A plot's key, for what is not named on the plot. It is HTML, since Plotly redraws faster without a legend.

import { make } from "./dom.js";
import { curveOf } from "./lighting.js";

/** @import { Line, Trace } from "./protocol.d.ts" */

/** @type {Record<string, string>} */
const DASHES = { dot: "2 3", dash: "7 4", dashdot: "8 3 2 3", longdash: "12 4" };
/** @type {Record<string, string>} */
const GLYPHS = {
  circle: "●",
  "circle-open": "○",
  square: "■",
  diamond: "◆",
  x: "✖",
  star: "★",
  "star-open": "☆",
  "triangle-up": "▲",
};

/** @type {WeakMap<HTMLElement, string>} */
const listings = new WeakMap();

/** @type {(name: string, attributes: Record<string, unknown>) => SVGElement} */
function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** @type {(line: Line, opacity: number) => SVGElement} */
function lineSample({ color, width = 2, dash = "" }, opacity) {
  const sample = svg("svg", { viewBox: "0 0 26 10", "aria-hidden": true, opacity });
  const stroke = { style: `stroke: ${color}`, "stroke-width": Math.min(width, 7) };
  sample.append(svg("path", { d: "M0 5H26", ...stroke, "stroke-dasharray": DASHES[dash] ?? "none" }));
  return sample;
}

/** @param {Trace} trace */
function swatch({ type, line, marker = {}, opacity = 1, fillcolor }) {
  if (line && !fillcolor) return lineSample(line, opacity);
  const block = type === "bar" || fillcolor || marker.symbol === "square";
  const ring = !block && marker.color === "var(--panel)";
  const glyph = block ? "" : GLYPHS[ring ? "circle-open" : marker.symbol ?? "circle"];
  const sample = make(block ? "i.block" : "i", { "aria-hidden": true }, glyph);
  sample.classList.toggle("hatched", Boolean(marker.pattern));
  Object.assign(sample.style, { color: fillcolor ?? (ring ? marker.line : marker)?.color, opacity });
  if (line) sample.style.borderTop = `2px ${line.dash === "solid" ? "solid" : "dashed"} ${line.color}`;
  return sample;
}

/** The traces that a key lists: one for each name.
 * @param {Trace[]} traces */
export function keyEntries(traces) {
  const listed = traces.filter(({ showlegend, type, name }) => name && showlegend !== false && type !== "heatmap");
  return [...new Map(listed.map((trace) => [trace.name, trace])).values()];
}

/** @type {(key: HTMLElement, traces: Trace[]) => void} */
export function showKey(key, traces) {
  const entries = keyEntries(traces);
  const listing = JSON.stringify(entries.map(({ name, line, marker }) => [name, line, marker]));
  if (listings.get(key) === listing) return;
  listings.set(key, listing);
  key.replaceChildren(
    ...entries.map((trace) =>
      make("span", { "data-curve": curveOf(trace.meta ?? "") }, swatch(trace), trace.name ?? "")
    ),
  );
}
