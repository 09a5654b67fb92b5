// @ts-check
// Between a plot's values and the screen's pixels.

import { axesOf } from "../plotly_internals.js";

/** @import { Point } from "./points.js" */
/** @typedef {{ x: number, y: number }} Place */

/** @type {(value: number, most: number) => number} */
const within = (value, most) => Math.min(Math.max(value, 0), most);

/** The plot as it is now, or null before it is drawn. Pixels count from the corner of the window.
 * @param {PlotElement} plot */
export function geometryOf(plot) {
  const axes = axesOf(plot);
  if (!axes) return null;
  const { xaxis, yaxis } = axes;
  const [left, top, width, height] = [xaxis.start, yaxis.start, xaxis.length, yaxis.length];

  /** @type {(point: Place) => Place} */
  const pixelOf = ({ x, y }) => ({ x: left + xaxis.toPixel(x), y: top + yaxis.toPixel(y) });
  /** @type {(pixel: Place) => boolean} */
  const holds = ({ x, y }) =>
    Math.abs(within(x - left, width) + left - x) + Math.abs(within(y - top, height) + top - y) < 1;
  /** A pixel beyond the frame counts as on its edge.
   * @type {(pixel: Place) => Place} */
  const valueAt = ({ x, y }) => ({
    x: Number(xaxis.toValue(within(x - left, width)).toFixed(3)),
    y: Number(yaxis.toValue(within(y - top, height)).toFixed(3)),
  });
  /** The point in sight whose offset from `pixel` costs least, if any has a finite cost.
   * @type {(points: Point[], pixel: Place, cost: (dx: number, dy: number) => number) => Point | undefined} */
  function closest(points, pixel, cost) {
    let [found, least] = [/** @type {Point | undefined} */ (undefined), Infinity];
    for (const point of points) {
      const at = pixelOf(point);
      const own = holds(at) ? cost(at.x - pixel.x, at.y - pixel.y) : Infinity;
      if (own < least) [found, least] = [point, own];
    }
    return found;
  }
  return { pixelOf, holds, valueAt, closest, width, height, centre: { x: left + width / 2, y: top + height / 2 } };
}
