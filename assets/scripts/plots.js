// Draws a panel's figure with Plotly, with its key and its reading in words.

import { all, onAction, one, setText, sleep } from "./dom.js";
import { fitted } from "./fit.js";
import { showKey } from "./key.js";
import { showNumbers } from "./numbers.js";
import { watchClicks, watchPlotEvents } from "./pointer.js";
import { on } from "./session.js";
import { onThemeChange, themedLayout, themedTrace } from "./theme.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false };

const drawn = new Map(); // panel → the figures that it shows

// The document starts this download only for views with plots; other views start it on demand.
export async function plotlyReady() {
  while (!window.Plotly) {
    let script = one("#plotly");
    if (!script) {
      const src = new URL("../vendor/plotly.js", import.meta.url);
      script = Object.assign(document.createElement("script"), { id: "plotly", src });
      document.head.append(script);
    }
    const failed = await new Promise((resolve) => {
      script.addEventListener("load", () => resolve(false));
      script.addEventListener("error", () => resolve(true));
      if (performance.getEntriesByName(script.src).length) sleep(3000).then(() => resolve(true));
    });
    if (failed && !window.Plotly) await sleep(1000).then(() => script.remove());
  }
}

function unpackMap(trace) {
  if (!trace.z?.bdata) return;
  const [rows, columns] = trace.z.shape.split(",").map(Number);
  const values = new Float32Array(bytesOf(trace.z.bdata).buffer);
  trace.z = Array.from({ length: rows }, (_, row) => [...values.subarray(row * columns, (row + 1) * columns)]);
}

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

// The last figure with a layout gives the axes; all of them give traces.
export function drawPanel(panel, figures, pin) {
  const before = drawn.get(panel);
  const same = before?.figures.length === figures.length && before.figures.every((old, k) => old === figures[k]);
  if (same || !figures.some((figure) => figure.layout)) return;
  drawn.set(panel, { figures, pin });
  redraw(panel);
  if (!before) {
    watchClicks(panel);
    watchPlotEvents(panel);
    sizes.observe(one(".plot", panel));
  }
}

// A lens swaps some traces before they are drawn, as when pointing at a thumbnail.
export function setLens(panel, lens) {
  panel.lens = lens;
  redraw(panel);
}

function redraw(panel) {
  if (!drawn.has(panel)) return;
  const { figures, pin } = drawn.get(panel);
  const plot = one(".plot", panel);
  const { layout } = figures.findLast((figure) => figure.layout);
  const traces = figures.flatMap((figure) => figure.data);
  traces.forEach(unpackMap);
  const title = one(".title", panel);
  title.own ??= title.textContent;
  setText(title, layout.meta.title || title.own);
  const data = (panel.lens?.(traces) ?? traces).map(themedTrace);
  // A map's outline stands for the pin in the key, or else the main curve, which is drawn last.
  const kept = data.filter((trace) => trace.meta.startsWith("pinned-"));
  const pinned = kept.find((trace) => trace.type === "contour") ?? kept.at(-1);
  if (pinned) Object.assign(pinned, { name: pin, showlegend: true });

  showKey(one(".key", panel), [...data, ...layout.meta.awaits.map(themedTrace)]);
  one('[data-key="fit"]', panel).hidden = !layout.meta.scalable;
  one('[data-key="logy"]', panel).hidden = !layout.meta.logarithmic;
  setText(one(".reading", panel), layout.meta.reading);
  const words = layout.meta.reading || one(".sentence").textContent;
  plot.ariaLabel = `${title.textContent}. ${words}`;
  const size = { width: plot.clientWidth, height: plot.clientHeight };
  const yaxis = layout.meta.fitted ? fitted(data, layout) : layout.yaxis;
  Plotly.react(plot, data, { ...themedLayout({ ...layout, yaxis }, size.width), ...size }, CONFIG);
  showNumbers(panel);
}

const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const resized = target.clientWidth !== target.layout.width || target.clientHeight !== target.layout.height;
    if (resized && target.clientWidth) setTimeout(() => redraw(target.closest(".panel")));
  }
});

onAction("unzoom", (button) => {
  const panel = button.closest(".panel");
  Plotly.purge(one(".plot", panel));
  redraw(panel);
  watchPlotEvents(panel);
  button.hidden = true;
  one('[data-action="table"]', panel).focus({ preventScroll: true });
});

onThemeChange(() => all("[data-panel]").forEach((panel) => redraw(panel)));

on("open", () => {
  sizes.disconnect();
  for (const panel of drawn.keys()) Plotly.purge(one(".plot", panel));
  drawn.clear();
});
