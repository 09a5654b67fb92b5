// @ts-check
// Keeps writes to the browser's history under Safari's limit of 100 in 30 seconds, past which they throw.

export const WRITE_GAP = 500; // milliseconds
const PERIOD = 30000;
const BURST = 30; // with one for each gap, that makes 90 in a period

/** The times of the writes that still count, with one more.
 * @type {(times: number[], now: number) => number[]} */
export const withWrite = (times, now) => [...times.filter((time) => now - time < PERIOD), now];

/** Milliseconds until the next write may be made.
 * @type {(times: number[], now: number) => number} */
export const untilNextWrite = (times, now) =>
  times.length < BURST ? 0 : Math.max(times[times.length - 1] + WRITE_GAP - now, 0);
