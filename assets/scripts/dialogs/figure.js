// @ts-check
// "Save figure": a plot fit for print, on white and without the cursor. It loads when it is first wanted.

import { axesOf } from "../plotly_internals.js";
import { all, make, one } from "../dom.js";
import { figureOf, stackable } from "../plots.js";
import { plotIn } from "../pointer.js";

/** @import { Trace } from "../protocol.d.ts" */
/** @typedef {typeof SIZES[number]} Size */

// In pixels at 96 to the inch, so that an SVG has its size on paper. `scale` gives a PNG 600 dpi, or full HD.
const SIZES = [
  { label: "One column (86 mm)", width: 325, height: 250, font: 11, stroke: 0.55, scale: 6.25 },
  { label: "Two columns (178 mm)", width: 673, height: 380, font: 12, stroke: 0.7, scale: 6.25 },
  { label: "Slide (16:9)", width: 1280, height: 720, font: 26, stroke: 1.6, scale: 1.5, fixed: true },
];

/** A copy in the light theme's colours, whatever the page's theme.
 * @template T
 * @param {T} figure
 * @returns {T} */
function onWhite(figure) {
  const colours = getComputedStyle(one("dialog.figure .preview"));
  return JSON.parse(
    JSON.stringify(figure).replace(/var\((--[\w-]+)\)/g, (_, name) => colours.getPropertyValue(name).trim()),
  );
}

/** @type {(trace: Trace, size: Size) => Trace} */
function sized(trace, { stroke, font }) {
  const drawn = onWhite(stackable(trace));
  if (drawn.line?.width) drawn.line.width *= stroke;
  if (drawn.marker?.size) drawn.marker.size *= Math.sqrt(stroke) * 0.85;
  if (drawn.error_y) Object.assign(drawn.error_y, { thickness: 1.5 * stroke, width: 3 * stroke });
  if (drawn.colorbar) {
    Object.assign(drawn.colorbar, {
      thickness: font,
      title: { text: drawn.name, side: "right", font: { size: font } },
    });
  }
  if (drawn.selected) drawn.selectedpoints = null;
  return drawn;
}

/** @type {(text: string, letters: number) => string[]} */
const wrapped = (text, letters) => text.match(new RegExp(`\\S.{0,${Math.floor(letters)}}(?=\\s|$)|\\S+`, "g")) ?? [""];

/** @type {(panel: HTMLElement, size: Size) => { data: Trace[], layout: { width: number, height: number } } | null} */
function printable(panel, size) {
  const figure = figureOf(panel);
  if (!figure) return null;
  const { width, font } = size;
  const data = figure.traces.filter(({ legendgroup, y }) => legendgroup !== "screen" && y.length).map((trace) =>
    sized(trace, size)
  );
  const room = width - 5.5 * font;
  const simulated = data.findLast(({ error_y, showlegend }) => error_y && showlegend === false);
  if (simulated) Object.assign(simulated, { name: "Simulation ± 1 s.e.", showlegend: true });
  const listed = data.filter(({ showlegend, type }) => showlegend !== false && type !== "heatmap");
  const entries = listed.map((trace) => wrapped(trace.name ?? "", (room - 45) / (0.56 * font)));
  listed.forEach((trace, k) => (trace.name = entries[k].join("<br>")));
  // Plotly gives every entry the width of the longest once they need more than a row.
  const widths = entries.map((lines) => 0.56 * font * Math.max(...lines.map(({ length }) => length)) + 45);
  const inRow = widths.reduce((sum, own) => sum + own, 0) < room
    ? entries.length
    : Math.floor(room / Math.max(...widths));
  const rows = Math.ceil(entries.length / Math.max(inRow, 1));
  const key = rows * Math.max(19, 1.3 * font + 3) + 1.3 * font * (entries.flat().length - entries.length) +
    (rows && 12);
  const axis = (/** @type {"xaxis" | "yaxis"} */ name) => ({
    ...figure.layout[name],
    range: axesOf(plotIn(panel))?.[name].range, // as zoomed
    title: { ...figure.layout[name].title, font: { size: font }, standoff: font / 2 },
    showline: true,
    linecolor: "var(--text)",
    gridcolor: "var(--grid)",
    ticks: "outside",
    ticklen: font / 3,
    zeroline: false,
    automargin: true,
  });
  const layout = {
    width,
    height: size.height + (size.fixed ? 0 : key),
    xaxis: axis("xaxis"),
    yaxis: axis("yaxis"),
    font: { family: "Arial, Helvetica, sans-serif", size: font, color: "var(--text)" },
    margin: { l: 4 * font, r: 1.5 * font, t: key + font, b: 3.5 * font },
    showlegend: entries.length > 0,
    legend: { orientation: "h", x: 0, y: 1.03, yanchor: "bottom", traceorder: "normal" },
    paper_bgcolor: "white",
    plot_bgcolor: "white",
  };
  return { data, layout: onWhite(layout) };
}

/** @param {import("../core/store.js").Store} store */
export function openFigureDialog(store) {
  const dialog = /** @type {HTMLDialogElement} */ (one("dialog.figure"));
  const [plots, sizes] = dialog.querySelectorAll("select");
  const panels = all("[data-panel]").filter(figureOf);
  plots.replaceChildren(...panels.map((panel) => new Option(figureOf(panel)?.title)));
  if (!sizes.length) sizes.append(...SIZES.map(({ label }) => new Option(label)));
  const chosen = () => ({ panel: panels[plots.selectedIndex], size: SIZES[sizes.selectedIndex] });

  dialog.onchange = async () => {
    const figure = panels.length ? printable(chosen().panel, chosen().size) : null;
    const src = figure &&
      await Plotly.toImage(figure, { format: "svg", width: figure.layout.width, height: figure.layout.height });
    one(".preview", dialog).replaceChildren(
      src ? make("img", { src, alt: "The figure as it will be saved" }) : "No plot is ready yet.",
    );
  };
  for (const button of all("[data-format]", dialog)) {
    button.onclick = () => {
      const [{ panel, size }, { format }] = [chosen(), button.dataset];
      const figure = panel && printable(panel, size);
      if (!figure) return;
      const filename = `${store.state.page?.view?.name}-${panel.dataset.panel}`;
      const { width, height } = figure.layout;
      Plotly.downloadImage(figure, { format, filename, width, height, scale: format === "png" ? size.scale : 1 });
    };
  }
  dialog.showModal();
  dialog.dispatchEvent(new Event("change"));
}
