// @ts-check
// Draws a panel's figure with Plotly, with its curves' names, its key and its reading in words.

import { ABOVE_FRAME, arrows } from "./arrows.js";
import { framed } from "./axes.js";
import { weightsTop } from "./bars.js";
import { sleep } from "./core/channel.js";
import { around, make, maybe, onAction, one, setText } from "./dom.js";
import { fitted } from "./fit.js";
import { showKey } from "./key.js";
import { sizeOf } from "./lettering.js";
import { startLighting } from "./lighting.js";
import { curveNames, isCurve } from "./names.js";
import { showNumbers } from "./numbers.js";
import { plotIn, watchPlotEvents } from "./pointer.js";
import { showSampleKey, withSample } from "./spotlight.js";
import { colour, coloured, onThemeChange, pageLook, readable, sizedForPage } from "./theme.js";
import { share } from "./ticks.js";

/** @import { Annotation, Figure, Layout, Trace } from "./protocol.d.ts" */
/** @typedef {(traces: Trace[]) => Trace[]} Lens swaps some traces, as when pointing at a thumbnail */
/** @typedef {Layout["yaxis"]} Axis */
/** @typedef {object} Drawn
 * @property {Figure[]} figures
 * @property {string[]} pins
 * @property {string} title
 * @property {{ width: number, height: number }} size remembered, since asking for it lays the page out
 * @property {Lens} [lens]
 * @property {number} [member] the one that is pointed at, whose sample the dots show
 * @property {number} [top] of an axis of weights
 * @property {Axis} [fit]
 * @property {{ on: string, xaxis?: number[], yaxis?: number[] }} [zoom] its ranges, and the axes that it was made on
 * @property {Map<string, import("./placement.js").Place>} [places] of the curves' names */

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false };

/** @type {Map<HTMLElement, Drawn>} */
const drawn = new Map();
let dragging = false;

const sizes = new ResizeObserver(() => {
  for (const [panel, shown] of drawn) {
    const { width, height } = sizeOfPlot(panel);
    if (!width || (width === shown.size.width && height === shown.size.height)) continue;
    [shown.size, shown.places] = [{ width, height }, undefined];
    setTimeout(redraw, 0, panel);
  }
});

/** @param {HTMLElement} panel */
const sizeOfPlot = (panel) => ({ width: plotIn(panel).clientWidth, height: plotIn(panel).clientHeight });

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
  drawn.set(panel, {
    ...(before ?? { title: one(".title", panel).textContent, size: sizeOfPlot(panel) }),
    figures,
    pins,
    member: before?.lens || plotIn(panel).matches(":hover") ? before?.member : undefined, // while still pointed at
  });
  redraw(panel);
  if (before) return;
  watchPlotEvents(panel, (member) => {
    const shown = drawn.get(panel);
    if (!shown || shown.member === member) return;
    shown.member = member;
    redraw(panel);
  });
  plotIn(panel).on("plotly_relayout", (moved) => zoomed(panel, Object.keys(moved)));
  plotIn(panel).addEventListener("released", () => drawn.get(panel)?.fit && redraw(panel));
  sizes.observe(plotIn(panel));
}

/** @param {Layout} layout */
const axesName = ({ xaxis, yaxis, meta }) =>
  [xaxis.title.text, xaxis.type, yaxis.title.text, yaxis.type, meta.fitted].join();

/** The zoom is kept here and not by Plotly, since ticks, arrows and names all follow it.
 * @type {(panel: HTMLElement, moved: string[]) => void} */
function zoomed(panel, moved) {
  const [shown, figure] = [drawn.get(panel), figureOf(panel)];
  if (!shown || !figure) return;
  for (const axis of /** @type {const} */ (["xaxis", "yaxis"])) {
    if (!moved.some((key) => key.startsWith(`${axis}.range`))) continue;
    shown.zoom = { ...shown.zoom, on: axesName(figure.layout), [axis]: [...plotIn(panel).layout[axis].range] };
    shown.places = undefined;
  }
  if (shown.zoom) setTimeout(redraw, 0, panel);
}

/** @type {(panel: HTMLElement, lens: Lens, member: number) => void} */
export function setLens(panel, lens, member) {
  Object.assign(drawn.get(panel) ?? {}, { lens, member });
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
  if (shown.zoom?.on !== axesName(layout)) shown.zoom = undefined;
  // The axis of weights holds still under a dragged thumb.
  shown.top = (dragging && shown.top) || weightsTop(traces, layout.yaxis);
  const own = shown.top ? { ...layout.yaxis, range: [0, shown.top] } : layout.yaxis;
  // A fitted axis holds still under a dragged point, or the pointer would come to mean another value.
  const underPoint = plotIn(panel).classList.contains("holding") && shown.fit;
  shown.fit = layout.meta.fitted ? underPoint || fitted(traces, layout) : undefined;
  /** @type {(axis: Axis, range?: number[]) => Axis} */
  const within = (axis, range) => ({ ...axis, range: range ?? axis.range });
  const [xaxis, yaxis] = [within(layout.xaxis, shown.zoom?.xaxis), within(shown.fit ?? own, shown.zoom?.yaxis)];
  return { traces, layout: { ...layout, xaxis, yaxis }, title: layout.meta.title || shown.title, lens: shown.lens };
}

/** The cursor's value stands above its line, and within the plot.
 * @type {(layout: Layout, frame: import("./axes.js").Frame, look: import("./theme.js").Look) => Annotation[]} */
function cursorPill({ annotations, shapes }, { xaxis, width }, look) {
  return annotations.filter(({ name }) => name === "cursor").flatMap((pill) => {
    const [at, text] = [share(xaxis, shapes[0].x0), `\u00a0\u00a0‹ ${pill.text} ›\u00a0\u00a0`];
    if (at < -1e-6 || at > 1 + 1e-6) return []; // zoomed out of sight
    const font = { color: "var(--on-accent)", size: look.small, weight: 600 };
    const half = sizeOf(text, { ...look, ...font }).width / 2;
    // It may overhang on the right, but on the left stands the y axis's top tick.
    const x = Math.min(Math.max(at, half / width), 1 - Math.max(half - look.size, 0) / width);
    return { ...ABOVE_FRAME, name: "cursor", text, x, font, bgcolor: "var(--accent)", captureevents: true };
  });
}

/** @type {(arrow: Annotation) => Annotation} */
const legible = (arrow) => ({
  ...arrow,
  font: { color: readable(coloured(String(arrow.font?.color), colour), colour("--panel")) },
});

/** @param {HTMLElement} panel */
function redraw(panel) {
  const [figure, shown] = [figureOf(panel), drawn.get(panel)];
  if (!figure || !shown) return;
  const [plot, title] = [plotIn(panel), one(".title", panel)];
  const { traces, layout, lens } = figure;
  const [{ meta }, { size, places: last }] = [layout, shown];
  const look = pageLook(size.width);
  setText(title, figure.title); // before the lens, which may give it another
  const data = (lens?.(traces) ?? traces).map((trace) => sizedForPage(stackable(trace), size.width));
  const marked = meta.scalable || Boolean(shown.top);
  const { frame, layout: axes } = framed(layout, data, size, look, marked || layout.shapes.length ? look.size : 0);
  const pill = cursorPill(layout, frame, look);
  const letters = frame.width / (0.56 * look.size);
  const { labels, fittable } = arrows(marked ? traces : [], layout.xaxis, layout.yaxis, letters, pill);
  if (panel.closest(".without-readouts")) {
    for (const label of labels.slice(pill.length)) label.text = label.text?.replace(/[^↑↓→]/g, "");
  }
  const notes = layout.annotations.filter(({ name }) => name !== "cursor");
  const names = curveNames(
    data,
    { annotations: notes, shapes: layout.shapes, fixed: labels, last, steady: dragging },
    frame,
    look,
  );
  shown.places = names.places;

  const unnamed = data.filter((trace) => !(isCurve(trace) && names.places.has(trace.name ?? "")));
  showKey(one(".key", panel), [...unnamed, ...meta.awaits.filter((trace) => !isCurve(trace))]);
  one('[data-action="unzoom"]', panel).toggleAttribute("hidden", !shown.zoom);
  // A file that needs no server has neither switch.
  maybe('[data-key="fit"]', panel)?.toggleAttribute("hidden", !meta.scalable);
  maybe('[data-key="logy"]', panel)?.toggleAttribute("hidden", !meta.logarithmic);
  panel.classList.toggle("overflowing", fittable && meta.scalable && !meta.fitted && !shown.zoom);
  setText(maybe(".reading", panel), meta.reading);
  plot.ariaLabel = `${title.textContent}. ${meta.reading || one(".sentence").textContent}`;
  const whole = {
    ...axes,
    shapes: layout.shapes.map((shape) => ({ ...shape, line: { ...shape.line, width: look.size > 15 ? 4 : 1.5 } })),
    annotations: [...pill, ...labels.slice(pill.length).map(legible), ...names.annotations],
    showlegend: false,
    hovermode: "closest",
    hoverlabel: { namelength: -1, bgcolor: "var(--panel)", font: axes.font },
    // On a touch screen, a drag over the plot must scroll the page.
    dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
  };
  const sampled = withSample(data, meta.spotlight, shown.member); // last, so that no name moves for it
  Plotly.react(plot, coloured(sampled, colour), { ...coloured(whole, colour), meta }, CONFIG);
  showSampleKey(plot, meta.spotlight, shown.member);
  showNumbers(panel);
}

/** @param {import("./core/store.js").Store} store */
export function startPlots(store) {
  startLighting();
  onThemeChange(() => [...drawn.keys()].forEach(redraw));
  addEventListener("pointerdown", (event) => (dragging = Boolean(around(event, ".slider, .pill"))), true);
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      if (!dragging) return;
      dragging = false;
      for (const [panel, { top, places = new Map() }] of drawn) {
        if (top || [...places.values()].some(({ makeshift }) => makeshift)) redraw(panel);
      }
    });
  }
  /** @param {HTMLElement} panel */
  function unzoom(panel) {
    const shown = drawn.get(panel);
    if (!shown?.zoom) return;
    shown.zoom = shown.places = undefined;
    redraw(panel);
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
