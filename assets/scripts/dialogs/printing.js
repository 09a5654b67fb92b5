// @ts-check
// A plot fit for print: on white, at a size of its own, and without the cursor, the arrows and the page's asides.

import { framed } from "../axes.js";
import { keyEntries } from "../key.js";
import { escaped, LINE_SPACING, sizeOf, wrapped } from "../lettering.js";
import { curveNames, isCurve } from "../names.js";
import { stackable } from "../plots.js";
import { coloured, scaled } from "../theme.js";

/** @import { Layout, Trace } from "../protocol.d.ts" */
/** @import { Look, Palette } from "../theme.js" */
/** @typedef {typeof SIZES[number]} PaperSize */
/** @typedef {{ title: string, x: string, y: string, caption: string }} Words plain text */

// In pixels at 96 to the inch, so that an SVG has its size on paper. `dpi` is a PNG's; a slide's makes it full HD.
// Words around the plot add to its height, unless that is `fixed`.
export const SIZES = [
  { label: "One column (86 mm)", width: 325, height: 250, font: 11, stroke: 0.55, dpi: 600 },
  { label: "Two columns (178 mm)", width: 673, height: 380, font: 12, stroke: 0.7, dpi: 600 },
  { label: "Slide (16:9)", width: 1280, height: 720, font: 26, stroke: 1.6, dpi: 144, fixed: true },
];
const FAMILY = "Arial, Helvetica, sans-serif"; // the page's own font would not travel with the file
const SWATCH = 45; // what Plotly's legend adds to the width of a name

/** @type {(trace: Trace, size: PaperSize) => Trace} */
function sized(trace, { stroke, font }) {
  const drawn = scaled(stackable(trace), (width) => width * stroke, 0.85 * Math.sqrt(stroke));
  const title = { text: drawn.name, side: "right", font: { size: font } };
  if (drawn.colorbar) drawn.colorbar = { ...drawn.colorbar, thickness: font, title };
  return drawn;
}

/** The entries' names, wrapped to fit, and the height that Plotly's legend takes for them.
 * @type {(entries: Trace[], room: number, look: Look) => { names: string[], height: number }} */
function legendOf(entries, room, look) {
  const widthOf = (/** @type {string} */ markup) => sizeOf(markup, look).width;
  const lines = entries.map(({ name = "" }) => wrapped(name, room - SWATCH, widthOf));
  const names = lines.map((own) => own.join("<br>"));
  const widths = names.map((name) => widthOf(name) + SWATCH);
  // Plotly gives every entry the width of the longest once they need more than a row.
  const fitsOneRow = widths.reduce((sum, own) => sum + own, 0) < room;
  const rows = fitsOneRow
    ? Math.min(names.length, 1)
    : Math.ceil(names.length / (Math.floor(room / Math.max(...widths)) || 1));
  const line = LINE_SPACING * look.size;
  return { names, height: rows * Math.max(19, line + 3) + line * (lines.flat().length - lines.length) + (rows && 10) };
}

/** @type {(figure: { traces: Trace[], layout: Layout }, words: Words, size: PaperSize, colour: Palette) =>
 *   { data: Trace[], layout: { width: number, height: number } }} */
export function printable({ traces, layout }, words, size, colour) {
  const { width, font } = size;
  const look = { family: FAMILY, size: font, small: font, colour, print: true };
  const data = traces.filter(({ legendgroup, y }) => legendgroup !== "screen" && y.length).map((one) =>
    sized(one, size)
  );
  const simulated = data.findLast(({ error_y, showlegend }) => error_y && showlegend === false);
  if (simulated) Object.assign(simulated, { name: "Simulation ± 1 s.e.", showlegend: true });
  const worded = {
    ...layout,
    xaxis: { ...layout.xaxis, title: { text: escaped(words.x) } },
    yaxis: { ...layout.yaxis, title: { text: escaped(words.y) } },
  };

  /** @type {(text: string, own: { size: number, weight: number }) => { text: string, font: object, height: number }} */
  function paragraph(text, own) {
    const lines = text ? wrapped(text, width - font, (markup) => sizeOf(markup, { ...look, ...own }).width) : [];
    return {
      text: lines.join("<br>"),
      font: own,
      height: lines.length && own.size * (LINE_SPACING * lines.length + 0.6),
    };
  }
  const { height: above, ...title } = paragraph(words.title, { size: Math.round(1.1 * font), weight: 700 });
  const { height: below, ...caption } = paragraph(words.caption, { size: Math.round(0.85 * font), weight: 400 });

  // A curve with no room joins the legend, which can take room from the others.
  const notes = { annotations: layout.annotations.filter(({ name }) => !name), shapes: [] };
  let entries = keyEntries(data.filter((trace) => !isCurve(trace)));
  // Plotly's legend ends where the frame does.
  const room = width - framed(worded, data, { width, height: size.height }, look).layout.margin.r - font / 2;
  while (true) {
    const legend = legendOf(entries, room, look);
    const height = Math.round(size.height + (size.fixed ? 0 : above + legend.height + below));
    const { frame, layout: axes } = framed(worded, data, { width, height }, look, above + legend.height, below);
    const { annotations, places } = curveNames(data, notes, frame, look);
    const unnamed = keyEntries(data).filter((trace) => !entries.includes(trace) && !places.has(trace.name ?? ""));
    entries = [...entries, ...unnamed];
    if (unnamed.length) continue;

    const { l, t, b } = axes.margin;
    const edge = { xref: "paper", yref: "paper", x: 0, xanchor: "left", xshift: font / 2 - l, align: "left" };
    const around = [
      { ...title, y: 1, yanchor: "top", yshift: t - 0.3 * font },
      { ...caption, y: 0, yanchor: "bottom", yshift: 0.3 * font - b },
    ].filter(({ text }) => text).map((one) => ({ ...one, ...edge, showarrow: false, borderpad: 0 }));
    const place = { x: (2 - l) / frame.width, y: 1 + (t - above) / frame.height, xanchor: "left", yanchor: "top" };
    return coloured({
      data: data.map((trace) => ({
        ...trace,
        name: legend.names[entries.indexOf(trace)],
        showlegend: entries.includes(trace) && !places.has(trace.name ?? ""),
      })),
      layout: {
        ...axes,
        annotations: [...annotations, ...around],
        showlegend: entries.length > 0,
        legend: { ...place, orientation: "h", traceorder: "normal", maxheight: height, bgcolor: "rgba(0,0,0,0)" },
      },
    }, colour);
  }
}
