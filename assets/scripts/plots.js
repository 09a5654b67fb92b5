// @ts-check
// Draws a panel's figure with Plotly, with its key and its reading in words.

import { arrows } from "./arrows.js";
import { weightsTop } from "./bars.js";
import { sleep } from "./core/channel.js";
import { around, make, maybe, onAction, one, setText } from "./dom.js";
import { fitted } from "./fit.js";
import { showKey } from "./key.js";
import { startLighting } from "./lighting.js";
import { showNumbers } from "./numbers.js";
import { plotIn, watchPlotEvents } from "./pointer.js";
import { coloured, onThemeChange, themedLayout, themedTrace } from "./theme.js";

/** @import { Figure, Layout, Trace } from "./protocol.d.ts" */
/** @typedef {(traces: Trace[]) => Trace[]} Lens swaps some traces, as when pointing at a thumbnail */
/** @typedef {{ figures: Figure[], pins: string[], title: string, lens?: Lens, top?: number, fit?: Axis }} Drawn */
/** @typedef {Layout["yaxis"]} Axis */

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false };

/** @type {Map<HTMLElement, Drawn>} */
const drawn = new Map();
let dragging = false;

const sizes = new ResizeObserver(() => {
  for (const panel of drawn.keys()) {
    const { clientWidth, clientHeight, layout } = plotIn(panel);
    if (clientWidth && (clientWidth !== layout.width || clientHeight !== layout.height)) setTimeout(redraw, 0, panel);
  }
});

// The document starts this download only for views with plots; other views start it on demand.
export async function plotlyReady() {
  const src = new URL("../vendor/plotly.js", import.meta.url).href;
  while (!globalThis.Plotly) {
    const script = maybe("#plotly") ?? document.head.appendChild(make("script", { id: "plotly", src }));
    await new Promise((resolve) => {
      script.onload = script.onerror = resolve;
      if (performance.getEntriesByName(src).length) sleep(3000).then(resolve); // it may have failed already
    });
    if (!globalThis.Plotly) await sleep(1000).then(() => script.remove());
  }
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @type {(trace: Trace) => Trace} */
function unpacked(trace) {
  if (!trace.z?.bdata) return trace;
  const [rows, columns] = trace.z.shape.split(",").map(Number);
  const values = new Float32Array(bytesOf(trace.z.bdata).buffer);
  return { ...trace, z: Array.from({ length: rows }, (_, k) => [...values.subarray(k * columns, (k + 1) * columns)]) };
}

/** Plotly would stack a value that diverges as 0.
 * @type {(trace: Trace) => Trace} */
export const stackable = (trace) =>
  trace.stackgroup ? { ...trace, y: trace.y.map((/** @type {number?} */ y) => y ?? 1e30) } : trace;

/** The last figure with a layout gives the axes; all of them give traces.
 * @type {(panel: HTMLElement, figures: Figure[], pins: string[]) => void} */
export function drawPanel(panel, figures, pins) {
  const before = drawn.get(panel);
  const same = before?.figures.length === figures.length && before.figures.every((old, k) => old === figures[k]);
  if (same || !figures.some((figure) => figure.layout)) return;
  drawn.set(panel, { title: one(".title", panel).textContent, ...before, figures, pins });
  redraw(panel);
  if (before) return;
  watchPlotEvents(panel);
  plotIn(panel).addEventListener("released", () => drawn.get(panel)?.fit && redraw(panel));
  sizes.observe(plotIn(panel));
}

/** @type {(panel: HTMLElement, lens: Lens) => void} */
export function setLens(panel, lens) {
  Object.assign(drawn.get(panel) ?? {}, { lens });
  redraw(panel);
}

/** What a panel shows, before it gets the page's colours and sizes.
 * @param {HTMLElement} panel */
export function figureOf(panel) {
  const shown = drawn.get(panel);
  const layout = shown?.figures.findLast((figure) => figure.layout)?.layout;
  if (!shown || !layout) return null;
  // A map's outline stands for its pin in the key, or else the last of its solid curves, which is the main one.
  const pinnedTraces = shown.figures.flatMap((figure) => figure.pinned);
  const listed = shown.pins.map((_, k) => {
    const own = pinnedTraces.filter(({ legendgroup }) => legendgroup === String(k + 1));
    return own.find(({ type }) => type === "contour") ?? own.findLast(({ line }) => line?.dash === "solid") ??
      own.at(-1);
  });
  const traces = shown.figures.flatMap((figure) => [...figure.data, ...figure.pinned])
    .map((trace) =>
      unpacked(listed.includes(trace) ? { ...trace, name: shown.pins[listed.indexOf(trace)], showlegend: true } : trace)
    );
  // The axis of weights holds still under a dragged thumb, and under a zoom, which a new range would undo.
  const held = dragging || !one('[data-action="unzoom"]', panel).hidden;
  shown.top = (held && shown.top) || weightsTop(traces, layout.yaxis);
  const own = shown.top ? { ...layout.yaxis, range: [0, shown.top] } : layout.yaxis;
  // A fitted axis holds still under a dragged point, or the pointer would come to mean another value.
  const underPoint = plotIn(panel).classList.contains("holding") && shown.fit;
  shown.fit = layout.meta.fitted ? underPoint || fitted(traces, layout) : undefined;
  const yaxis = shown.fit ?? own;
  return { traces, layout: { ...layout, yaxis }, title: layout.meta.title || shown.title, lens: shown.lens };
}

/** @param {HTMLElement} panel */
function redraw(panel) {
  const figure = figureOf(panel);
  if (!figure) return;
  const [plot, title] = [plotIn(panel), one(".title", panel)];
  const { traces, layout, lens } = figure;
  const { meta } = layout;
  setText(title, figure.title);
  const size = { width: plot.clientWidth, height: plot.clientHeight };
  const marked = meta.scalable || Boolean(drawn.get(panel)?.top);
  const themed = themedLayout(layout, size.width, marked);
  const letters = (size.width - themed.margin.l - themed.margin.r) / (0.62 * themed.font.size);
  const { labels, fittable } = arrows(marked ? traces : [], layout.xaxis, layout.yaxis, letters);
  const data = (lens?.(traces) ?? traces).map(stackable).map(themedTrace);

  showKey(one(".key", panel), [...data, ...meta.awaits.map(themedTrace)]);
  // A file that needs no server has neither switch.
  maybe('[data-key="fit"]', panel)?.toggleAttribute("hidden", !meta.scalable);
  maybe('[data-key="logy"]', panel)?.toggleAttribute("hidden", !meta.logarithmic);
  panel.classList.toggle("overflowing", fittable && meta.scalable && !meta.fitted);
  setText(maybe(".reading", panel), meta.reading);
  plot.ariaLabel = `${title.textContent}. ${meta.reading || one(".sentence").textContent}`;
  Plotly.react(plot, data, { ...themed, ...size, annotations: [...themed.annotations, ...coloured(labels)] }, CONFIG);
  showNumbers(panel);
}

/** @param {import("./core/store.js").Store} store */
export function startPlots(store) {
  startLighting();
  onThemeChange(() => [...drawn.keys()].forEach(redraw));
  addEventListener("pointerdown", (event) => (dragging = Boolean(around(event, ".slider"))), true);
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      if (!dragging) return;
      dragging = false;
      drawn.forEach(({ top }, panel) => top && redraw(panel));
    });
  }
  /** @param {HTMLElement} panel */
  function unzoom(panel) {
    const button = one('[data-action="unzoom"]', panel);
    if (button.hidden) return;
    button.hidden = true;
    Plotly.purge(plotIn(panel));
    redraw(panel);
    watchPlotEvents(panel);
  }
  onAction("unzoom", (button) => {
    const panel = /** @type {HTMLElement} */ (button.closest(".panel"));
    unzoom(panel);
    one("summary", panel).focus({ preventScroll: true });
  });
  store.subscribe(({ page, queue }, before) => {
    if (queue !== before.queue && queue.at(-1)?.type === "reset") [...drawn.keys()].forEach(unzoom);
    if (!page || page === before.page) return;
    sizes.disconnect();
    for (const panel of drawn.keys()) Plotly.purge(plotIn(panel));
    drawn.clear();
  });
}
