// Chains the short requests of slow work, and carries its progress between them.

import { one } from "./dom.js";
import { Lane } from "./lane.js";
import { emit, on, session, settled } from "./session.js";

const REST = 250; // markers wait until the sliders have been still this long
const CHECKPOINTS = 120;

let jobs = [];
let resting = true;
let restTimer;
const seen = new Set();

export const jobScenes = () => jobs.filter((job) => job.scene).map((job) => job.scene);
export const essentialsDone = () => jobs.every((job) => job.done || !job.essential);

function next() {
  if (!session.view) return null;
  const ready = (job) => !job.done && (!job.shownIn || seen.has(job.shownIn));
  const waiting = jobs.filter((job) => ready(job) && (job.essential || (resting && settled())));
  const job = waiting.sort((a, b) => b.essential - a.essential || a.steps - b.steps)[0];
  if (!job) return null;
  const usable = job.carries.filter((carry) => job.until === null || carry.position <= job.until);
  const carry = usable.reduce((best, other) => (other.position > best.position ? other : best), usable[0]);
  const request = { view: session.view.name, link: job.link, job: job.job, pinned: job.pinned, carry };
  return { job, lineage: job.lineage, request };
}

const lane = new Lane("work", next, (reply, { job, lineage, request }) => {
  if (!jobs.includes(job)) return;
  const current = request.link === job.link;
  if (reply.step?.carry && lineage === job.lineage) {
    // Only a timeline goes back to earlier carries.
    const earlier = job.until === null ? [] : job.carries.slice(-CHECKPOINTS);
    job.carries = [...earlier, reply.step.carry];
  }
  if (reply.step && (current || job.essential)) job.scene = reply.step.scene;
  job.done = current && (reply.step?.done ?? true);
  job.steps++;
  emit("progress");
}, 4000);

on("state", () => {
  jobs = session.state.jobs.map((order) => {
    const job = jobs.find((old) => old.job === order.job && old.pinned === order.pinned) ?? {};
    if (job.lineage !== order.lineage) job.carries = [];
    if (job.link !== order.link) {
      Object.assign(job, { done: false, steps: 0 });
      // Markers from old settings must not stand beside new curves.
      if (!order.essential) job.scene = null;
    }
    return Object.assign(job, order);
  });
  lane.pump();
});

on("change", () => {
  resting = false;
  clearTimeout(restTimer);
  restTimer = setTimeout(() => ((resting = true), lane.pump()), REST);
});

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      seen[isIntersecting ? "add" : "delete"](target.dataset.panel);
    }
    lane.pump();
  },
  { rootMargin: "600px" },
);

on("open", () => {
  for (const order of session.state?.jobs ?? []) {
    if (order.shownIn) watcher.observe(one(`[data-panel="${order.shownIn}"]`));
  }
});

on("leave", () => {
  jobs = [];
  seen.clear();
  watcher.disconnect();
});
