// @ts-check
// Between a plot's values and the screen's pixels.

/** @import { Point } from "./points.js" */
/** @typedef {{ x: number, y: number }} Place */

/** @type {(value: number, most: number) => number} */
const within = (value, most) => Math.min(Math.max(value, 0), most);

/** The plot as it is now, or null before it is drawn. Pixels count from the corner of the window.
 * @param {PlotElement} plot */
export function geometryOf(plot) {
  const { xaxis, yaxis } = plot._fullLayout ?? {};
  if (!xaxis) return null;
  const box = plot.getBoundingClientRect();
  const [left, top] = [box.left + xaxis._offset, box.top + yaxis._offset];

  /** @type {(point: Place) => Place} */
  const pixelOf = ({ x, y }) => ({ x: left + xaxis.d2p(x), y: top + yaxis.d2p(y) });
  /** @type {(pixel: Place) => boolean} */
  const holds = ({ x, y }) =>
    Math.abs(within(x - left, xaxis._length) + left - x) + Math.abs(within(y - top, yaxis._length) + top - y) < 1;
  /** A pixel beyond the frame counts as on its edge.
   * @type {(pixel: Place) => Place} */
  const valueAt = ({ x, y }) => ({
    x: Number(xaxis.p2d(within(x - left, xaxis._length)).toFixed(3)),
    y: Number(yaxis.p2d(within(y - top, yaxis._length)).toFixed(3)),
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
  const [width, height] = [Number(xaxis._length), Number(yaxis._length)];
  return { pixelOf, holds, valueAt, closest, width, height, centre: { x: left + width / 2, y: top + height / 2 } };
}
