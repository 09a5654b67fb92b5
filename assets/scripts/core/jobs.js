// @ts-check
// Slow work: which step to ask for next, and the progress that the browser holds between steps.

/** @import { JobOrder, PackedProgress, Scene, WorkReply } from "../protocol.d.ts" */
/** @import { State } from "./store.js" */
/** @typedef {JobOrder & { checkpoints: PackedProgress[], scene: Scene | null, steps: number, done: boolean }} Job */

const MOST_CHECKPOINTS = 120;

/** @type {(a: JobOrder, b: JobOrder) => boolean} */
const sameJob = (a, b) => a.job === b.job && a.pinned === b.pinned;

/** The jobs for new orders, with whatever of the old ones still holds.
 * @type {(jobs: Job[], orders: JobOrder[]) => Job[]} */
export const reordered = (jobs, orders) =>
  orders.map((order) => {
    const old = jobs.find((job) => sameJob(job, order));
    if (old?.link === order.link) return old;
    const checkpoints = old?.progress_link === order.progress_link ? old.checkpoints : [];
    // Markers from old settings must not stand beside new curves, but a map stays until the next one.
    return { ...order, checkpoints, scene: (order.essential && old?.scene) || null, steps: 0, done: false };
  });

/** Markers wait until the sliders rest, and then take turns.
 * @param {State} state */
export function nextStep({ jobs, resting, queue, inSight }) {
  const [job] = jobs
    .filter(({ done, essential }) => !done && (essential || (resting && !queue.length)))
    .filter(({ shown_in }) => !shown_in.length || shown_in.some((panel) => inSight.includes(panel)))
    .sort((a, b) => Number(b.essential) - Number(a.essential) || a.steps - b.steps);
  if (!job) return null;
  const usable = job.checkpoints.filter(({ position }) => position <= (job.until ?? Infinity));
  return { job, progress: usable.sort((a, b) => b.position - a.position).at(0) };
}

/** The jobs after a step of `asked`, whose settings may have changed since. No reply means that it failed.
 * @type {(jobs: Job[], asked: JobOrder, reply?: WorkReply) => Job[]} */
export const stepped = (jobs, asked, reply) =>
  jobs.map((job) => {
    if (!sameJob(job, asked)) return job;
    const current = asked.link === job.link;
    let { checkpoints, scene } = job;
    if (reply?.progress && asked.progress_link === job.progress_link) {
      // Only a timeline goes back to earlier ones.
      checkpoints = [...(job.until === null ? [] : checkpoints.slice(-MOST_CHECKPOINTS)), reply.progress];
    }
    if (reply && (current || job.essential)) scene = reply.scene;
    return { ...job, checkpoints, scene, steps: job.steps + 1, done: current && (reply?.done ?? true) };
  });
