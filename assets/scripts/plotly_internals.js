// @ts-check
// What Plotly has no public way to tell of a drawn plot. No other script reads its private properties.

/** @typedef {object} DrawnAxis Its pixels count from the corner of the window.
 * @property {string} type
 * @property {number[]} range as zoomed
 * @property {number} start where the plot's frame begins
 * @property {number} length
 * @property {(value: number) => number} toPixel
 * @property {(pixel: number) => number} toValue */

/** @type {(axis: any, corner: number) => DrawnAxis} */
const drawnAxis = (axis, corner) => ({
  type: axis.type,
  range: axis.range,
  start: corner + axis._offset,
  length: axis._length,
  toPixel: (value) => corner + axis._offset + axis.d2p(value),
  toValue: (pixel) => axis.p2d(pixel - corner - axis._offset),
});

/** Null until the plot is drawn.
 * @param {PlotElement} plot */
export function axesOf(plot) {
  const { xaxis, yaxis } = /** @type {any} */ (plot)._fullLayout ?? {};
  if (!xaxis) return null;
  const { left, top } = plot.getBoundingClientRect();
  return { xaxis: drawnAxis(xaxis, left), yaxis: drawnAxis(yaxis, top) };
}

/** The series that a group of a plot's shapes shows. Plotly keeps each trace on its group, as D3 does.
 * @type {(group: Element) => string} */
export const seriesIn = (group) => Reflect.get(group, "__data__")[0].trace.meta ?? "";
