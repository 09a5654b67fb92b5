// @ts-check
// Between a plot's values and the screen's pixels.

import { axesOf } from "../plotly_internals.js";

/** @typedef {{ x: number, y: number }} Place */

/** @type {(axis: import("../plotly_internals.js").DrawnAxis, pixel: number) => number} */
const clamped = ({ start, length }, pixel) => Math.min(Math.max(pixel, start), start + length);

/** The plot as it is now, or null before it is drawn. Pixels count from the corner of the window.
 * @param {PlotElement} plot */
export function geometryOf(plot) {
  const axes = axesOf(plot);
  if (!axes) return null;
  const { xaxis, yaxis } = axes;

  /** @type {(point: Place) => Place} */
  const pixelOf = ({ x, y }) => ({ x: xaxis.toPixel(x), y: yaxis.toPixel(y) });
  /** @type {(pixel: Place) => boolean} */
  const holds = ({ x, y }) => Math.abs(clamped(xaxis, x) - x) + Math.abs(clamped(yaxis, y) - y) < 1;
  /** A pixel beyond the frame counts as on its edge.
   * @type {(pixel: Place) => Place} */
  const valueAt = ({ x, y }) => ({
    x: Number(xaxis.toValue(clamped(xaxis, x)).toFixed(3)),
    y: Number(yaxis.toValue(clamped(yaxis, y)).toFixed(3)),
  });
  /** The point in sight whose offset from `pixel` costs least, if any costs less than `limit`.
   * @type {<T extends Place>(points: T[], pixel: Place, limit?: number, cost?: (dx: number, dy: number) => number) => T | undefined} */
  function closest(points, pixel, limit = Infinity, cost = Math.hypot) {
    let found;
    for (const point of points) {
      const at = pixelOf(point);
      const own = cost(at.x - pixel.x, at.y - pixel.y);
      if (holds(at) && own < limit) [found, limit] = [point, own];
    }
    return found;
  }
  const centre = { x: xaxis.start + xaxis.length / 2, y: yaxis.start + yaxis.length / 2 };
  return { xaxis, yaxis, pixelOf, holds, valueAt, closest, centre, width: xaxis.length, height: yaxis.length };
}
