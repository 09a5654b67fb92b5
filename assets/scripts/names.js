// @ts-check
// Writes each curve's name beside it, and a plot's notes, as annotations that keep clear of all that is drawn.

import { escaped, sizeOf } from "./lettering.js";
import { placeLabels } from "./placement.js";
import { coloured, inkOf, readable } from "./theme.js";
import { share } from "./ticks.js";

/** @import { Annotation, Layout, Trace } from "./protocol.d.ts" */
/** @import { Frame } from "./axes.js" */
/** @import { Box, Label, Path, Place, Stroke } from "./placement.js" */
/** @import { Look } from "./theme.js" */
/** @typedef {Label & { texts: string[], ink: string, ground?: string, weight: number, series?: string }} Writing */

const BORDER = 2; // what Plotly adds around a text
/** @type {Record<string, number>} */
const SHIFTS = { left: 0.5, right: -0.5, top: 0.5, bottom: -0.5 };

/** Whether a trace is named on the plot if there is room. A pin has a number for its group.
 * @param {Trace} trace */
export const isCurve = ({ mode, name, showlegend, legendgroup }) =>
  Boolean(mode?.includes("lines") && name && showlegend !== false && !legendgroup);

/** The box of an annotation at this point, in pixels.
 * @type {(note: Annotation, x: number, y: number, look: Look) => Box} */
function boxOf({ text = "", xanchor = "", yanchor = "", yshift = 0 }, x, y, look) {
  const size = sizeOf(text, look);
  const [width, height] = [size.width + BORDER, size.height + BORDER];
  return { x: x + width * (SHIFTS[xanchor] ?? 0), y: y + height * (SHIFTS[yanchor] ?? 0) - yshift, width, height };
}

/** A name on one line, and on two that are as even as can be. A symbol stays with the word before it.
 * @param {string} name */
function spellings(name) {
  const breaks = [...name.matchAll(/[^=] (?=\S{3})/g)].map(({ index = 0 }) => index + 1);
  const [at] = breaks.sort((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2));
  return at ? [escaped(name), `${escaped(name.slice(0, at))}<br>${escaped(name.slice(at + 1))}`] : [escaped(name)];
}

/** The traces in pixels: what labels must avoid, and the paths that each name stands for.
 * @type {(traces: Trace[], frame: Frame, em: number) => { strokes: Stroke[], boxes: Box[], paths: Map<string, Path[]> }} */
function shapesOf(traces, { width, height, xaxis, yaxis }, em) {
  const across = (/** @type {number?} */ x) => (x === null ? NaN : width * share(xaxis, x));
  const down = (/** @type {number?} */ y) => (y === null ? NaN : height * (1 - share(yaxis, y)));
  /** @type {ReturnType<typeof shapesOf>} */
  const { strokes, boxes, paths } = { strokes: [], boxes: [], paths: new Map() };
  /** @type {(x: number, width: number, a: number, b: number) => void} */
  function column(x, width, a, b) {
    const [top, bottom] = [Math.max(Math.min(a, b), -em), Math.min(Math.max(a, b), height + em)];
    if (top <= bottom) boxes.push({ x, y: (top + bottom) / 2, width, height: bottom - top });
  }
  /** @type {number[]} */
  let stack = [];
  for (const trace of traces.filter(({ z }) => !z)) {
    const { type, mode, name = "", line, marker, error_y, stackgroup } = trace;
    const floor = stack;
    /** @type {number[]} */
    const values = stackgroup
      ? (stack = trace.y.map((/** @type {number} */ y, k = 0) => y + (floor[k] ?? 0)))
      : trace.y;
    /** @type {Path} */
    const { x, y } = { x: trace.x.map(across), y: values.map(down) };
    if (line?.width) strokes.push({ x, y, radius: line.width / 2, label: name });
    if (mode?.includes("lines")) {
      // A band is named along its middle, where it is thick enough to be seen.
      const middle = () =>
        y.map((top, k) => {
          const ends = [Math.max(top, 0), Math.min(down(floor[k] ?? 0), height)];
          return ends[1] - ends[0] > 2 ? (ends[0] + ends[1]) / 2 : NaN;
        });
      paths.set(name, [...(paths.get(name) ?? []), { x, y: stackgroup ? middle() : y }]);
    }
    for (let k = 0; k < x.length && (type === "bar" || marker); k++) {
      const side = 1.2 * (marker?.size ?? 0) + 2;
      if (type === "bar") {
        column(x[k], 0.8 * (across(1) - across(0)), y[k] - (trace.texttemplate ? 1.5 * em : 0), down(0));
      } else column(x[k], side, y[k] - side / 2, y[k] + side / 2);
      if (error_y) column(x[k], side, down(values[k] + error_y.array[k]), down(values[k] - error_y.array[k]));
    }
  }
  return { strokes, boxes, paths };
}

/** `fixed` are the annotations that have their places, and `last` is what the previous call gave as `places`.
 * A name that found no room is not in `places`. An annotation's `name` is its curve's series.
 * @param {Trace[]} traces
 * @param {Pick<Layout, "annotations" | "shapes"> & { fixed?: Annotation[], last?: Map<string, Place>, steady?: boolean }} drawn
 * @param {Frame} frame
 * @param {Look} look */
export function curveNames(traces, { annotations: notes, shapes, fixed = [], last, steady }, frame, look) {
  const curves = [...new Map(traces.filter(isCurve).map((trace) => [trace.name ?? "", trace]))];
  if (!curves.length && !notes.length) return { annotations: [], places: new Map() };
  const { width, height, xaxis, yaxis } = frame;
  const { strokes, boxes, paths } = shapesOf(traces, frame, look.size);
  for (const { x0 } of shapes) boxes.push({ x: width * share(xaxis, x0), y: height / 2, width: 4, height });
  for (const one of fixed) boxes.push(boxOf(one, width * Number(one.x), height * (1 - Number(one.y)), look));

  /** @type {(texts: string[], weight: number) => Pick<Writing, "texts" | "weight" | "forms">} */
  const written = (texts, weight) => ({
    texts,
    weight,
    forms: texts.map((text) => sizeOf(text, { ...look, weight }))
      .map(({ width, height }) => ({ width: width + BORDER, height })),
  });
  /** @type {Writing[]} */
  const labels = curves.map(([id, trace]) => ({
    ...written(spellings(id), 700),
    id,
    paths: paths.get(id) ?? [],
    within: Boolean(trace.stackgroup),
    last: last?.get(id),
    steady,
    ink: inkOf(trace),
    ground: trace.stackgroup && trace.fillcolor,
    series: trace.meta,
  }));
  for (const [k, note] of notes.entries()) {
    // On a log axis, a note's place is a logarithm already.
    const [x, up] = [share({ range: xaxis.range }, Number(note.x)), share({ range: yaxis.range }, Number(note.y))];
    const point = { x: [width * x], y: [height * (1 - up)] };
    const wanted = boxOf(
      { ...note, yshift: (note.yanchor === "top" ? -0.35 : 0.35) * look.size },
      point.x[0],
      point.y[0],
      look,
    );
    const ink = String(note.font?.color);
    labels.push({
      ...written([note.text ?? ""], 400),
      id: `note ${k}`,
      paths: [point],
      last: { ...wanted, form: 0 },
      ink,
    });
  }

  const places = placeLabels(frame, strokes, boxes, labels, look.size);
  // A map has every shade, so words on it bring their own ground.
  const onMap = traces.some(({ type }) => type === "heatmap") ? "var(--half)" : undefined;
  const annotations = labels.flatMap(({ id, texts, ink, ground, weight, series }) => {
    const place = places.get(id);
    if (!place) return [];
    const [own, behind] = coloured([ink, onMap ?? ground ?? "var(--panel)"], look.colour);
    const color = readable(own, behind);
    const [x, y] = place.leader ?? [place.x, place.y];
    const leader = { ax: place.x - x, ay: place.y - y, arrowhead: 0, arrowwidth: look.size / 14, arrowcolor: color };
    return {
      text: texts[place.form],
      name: series,
      font: { color, weight },
      xref: "paper",
      yref: "paper",
      x: x / width,
      y: 1 - y / height,
      xanchor: "center",
      yanchor: "middle",
      borderpad: 0,
      bgcolor: onMap,
      captureevents: Boolean(series),
      showarrow: Boolean(place.leader),
      ...(place.leader && leader),
    };
  });
  return { annotations, places };
}
