// @ts-check
// Which of a slider's stops to fetch next, from where its thumb is heading.

/** @typedef {object} Thumb
 * @property {number} at its stop's index
 * @property {number} speed stops a second, with their sign
 * @property {number} leap stops in each move, which is more than one if the page draws too slowly to show them all */

const BATCH = 8;
const CURSOR_BATCH = 32; // the server's limit
const NEAR = 2; // stops on each side that a resting thumb should have
const MARGIN = 0.25; // seconds
const MEMORY = 300; // milliseconds of movement that the speed is taken from

/** The thumb's recent places, as times and indices, with one more.
 * @type {(track: [number, number][], time: number, at: number) => [number, number][]} */
export const tracked = (track, time, at) => [
  ...track.filter(([then], k) => time - then <= MEMORY || k === track.length - 1),
  [time, at],
];

/** @type {(track: [number, number][], now: number) => Thumb} */
export function thumbOn(track, now) {
  const [[start, from], [end, at]] = [track[0], track[track.length - 1]];
  const speed = now - end > MEMORY ? 0 : 1000 * (at - from) / Math.max(end - start, 50);
  return { at, speed, leap: Math.abs(at - from) / Math.max(track.length - 1, 1) };
}

/**
 * The next batch, most urgent first, or none while those in reach will do.
 * @param {number[]} missing the indices of the stops that are neither held nor asked for
 * @param {Thumb} thumb
 * @param {number} delay seconds that a batch takes to come
 * @param {boolean} cursor the slider only moves a cursor, so its snapshots are small enough to fetch them all
 */
export function nextBatch(missing, { at, speed, leap }, delay, cursor) {
  const arrival = at + speed * delay;
  const nearestTo = (/** @type {number} */ place) =>
    [...missing].sort((a, b) => Math.abs(a - place) - Math.abs(b - place));
  if (!speed) return missing.some((stop) => Math.abs(stop - at) <= NEAR) ? nearestTo(at).slice(0, BATCH) : [];
  if (cursor) return nearestTo(arrival).slice(0, CURSOR_BATCH);
  // Powers of two, so that a change of speed still lands on stops that are held.
  const stride = 2 ** Math.floor(Math.log2(Math.max(leap, 1)));
  const beyond = (/** @type {number} */ stop) => (stop - arrival) * Math.sign(speed);
  const ahead = nearestTo(arrival).filter((stop) => beyond(stop) > -stride && stop % stride === 0);
  return beyond(ahead[0]) <= Math.max(Math.abs(speed) * MARGIN, NEAR) ? ahead.slice(0, BATCH) : [];
}
