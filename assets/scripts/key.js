// A plot's key, in HTML: it wraps on a phone, and Plotly redraws faster without a legend.

import { make } from "./dom.js";
import { curveOf } from "./lighting.js";

const DASHES = { dot: "2 3", dash: "7 4", dashdot: "8 3 2 3", longdash: "12 4" };
const GLYPHS = {
  circle: "●", "circle-open": "○", square: "■", diamond: "◆", x: "✖",
  star: "★", "star-open": "☆", "triangle-up": "▲",
};

function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function swatch({ type, line, marker, opacity = 1, fillcolor }) {
  if (line && !fillcolor) {
    const sample = svg("svg", { viewBox: "0 0 26 10", "aria-hidden": true, opacity });
    const dashes = DASHES[line.dash] ?? "none";
    const stroke = { stroke: line.color, "stroke-width": Math.min(line.width, 7), "stroke-dasharray": dashes };
    sample.append(svg("path", { d: "M0 5H26", ...stroke }));
    return sample;
  }
  const block = type === "bar" || fillcolor || marker.symbol === "square";
  const sample = make(block ? "i.block" : "i", { "aria-hidden": true }, block ? "" : GLYPHS[marker.symbol]);
  sample.classList.toggle("hatched", Boolean(marker?.pattern));
  Object.assign(sample.style, { color: fillcolor ?? marker.color, opacity });
  if (fillcolor) sample.style.borderTop = `2px ${line.dash === "solid" ? "solid" : "dashed"} ${line.color}`;
  return sample;
}

export function showKey(key, traces) {
  const listed = traces.filter((trace) => trace.showlegend !== false && trace.type !== "heatmap");
  const entries = [...new Map(listed.map((trace) => [trace.name, trace])).values()];
  const signature = JSON.stringify(entries.map(({ name, line, marker }) => [name, line, marker]));
  if (key.signature === signature) return;
  key.signature = signature;
  const entry = (trace) => make("span", { "data-curve": curveOf(trace.meta ?? "") }, swatch(trace), trace.name);
  key.replaceChildren(...entries.map(entry));
}
