import { deepStrictEqual as same } from "node:assert";
import { nextStep, reordered, stepped } from "../../assets/scripts/core/jobs.js";
import { opened } from "./fixtures.js";

const MARKERS = {
  job: "markers",
  pinned: false,
  link: "a",
  progress_link: "a",
  until: null,
  essential: false,
  shown_in: [],
};
const TRAINING = { ...MARKERS, job: "training", until: 100, essential: true };
const step = (position) => ({ scene: `scene ${position}`, progress: { position }, done: false });

Deno.test("markers vanish with their settings, and a late reply does not bring them back", () => {
  const moved = reordered(stepped(reordered([], [MARKERS]), MARKERS, step(1)), [{
    ...MARKERS,
    link: "b",
    progress_link: "b",
  }]);
  const [job] = stepped(moved, MARKERS, { ...step(2), done: true });
  same([job.scene, job.checkpoints, job.done], [null, [], false]);
});

Deno.test("a timeline resumes from the last checkpoint before its goal", () => {
  const trained = [10, 50, 90].reduce((jobs, at) => stepped(jobs, TRAINING, step(at)), reordered([], [TRAINING]));
  const jobs = reordered(trained, [{ ...TRAINING, link: "b", until: 60 }]);
  same([nextStep({ ...opened(), jobs }).progress.position, jobs[0].scene], [50, "scene 90"]);
});

Deno.test("markers wait for training, for rest and for their panel", () => {
  const next = (jobs, fields) => nextStep({ ...opened({ jobs }), ...fields })?.job.job;
  same(next([MARKERS, TRAINING]), "training");
  same([next([MARKERS]), next([MARKERS], { resting: false })], ["markers", undefined]);
  const hidden = [{ ...MARKERS, shown_in: ["a", "b"] }];
  same([next(hidden), next(hidden, { inSight: ["b"] })], [undefined, "markers"]);
});

Deno.test("a step that failed is not tried again", () => {
  same(stepped(reordered([], [MARKERS]), MARKERS)[0].done, true);
});
