// @ts-check
// Fetches snapshots ahead of the thumb. None is ever needed, so a failure is neither shown nor retried at once.

import { nearest } from "./stops.js";
import { nextBatch, thumbOn, tracked } from "./prefetch_order.js";
import { contextOf, fromSnapshots, held, unpacked, valueOf, withSnapshots } from "./snapshots.js";
import { sameControl } from "./intents.js";
import { call } from "./requests.js";

/** @import { Slider } from "./snapshots.js" */
/** @import { State, Store } from "./store.js" */

const MOST_IN_FLIGHT = 3; // of a browser's six connections
const PATIENCE = 4000;
const FIRST_PAUSE = 500; // after a refusal, and twice as long after each further one
const LONGEST_PAUSE = 20000;

/** A view that slow work draws, or a user's table, has nothing to show ahead.
 * @param {State} state */
const hasSnapshots = ({ jobs, attachment }) => !attachment.wanted && !jobs.some(({ essential }) => essential);

/** @type {(state: State, slider: Slider) => boolean} */
const isCursor = ({ page, current }, { key }) =>
  Boolean(current?.scene.figures[page?.view?.main ?? ""]?.layout?.meta.cursor.includes(key));

/** Call this before the update channel opens, so that a move which a snapshot answers is never sent.
 * @param {Store} store */
export function fetchAhead(store) {
  let [inFlight, delay, pause, resumeAt] = [0, 0.3, FIRST_PAUSE, 0];
  let asked = { context: "", stops: new Set() };
  /** @type {[number, number][]} */
  let track = [];

  /** @type {(state: State, slider: Slider, stops: string[]) => Promise<void>} */
  async function fetchBatch({ page, current }, slider, stops) {
    if (!page?.view || !current) return;
    const [start, mine] = [performance.now(), asked.stops];
    stops.forEach((stop) => mine.add(stop));
    inFlight++;
    const { link, hidden_students } = current;
    const request = { view: page.view.name, link, hidden_students, ...slider, stops };
    const { reply } = await call("ahead", request, AbortSignal.timeout(PATIENCE));
    inFlight--;
    stops.slice(reply?.snapshots.length).forEach((stop) => mine.delete(stop));
    if (!reply?.snapshots.length) {
      if (start >= resumeAt) [resumeAt, pause] = [performance.now() + pause, Math.min(2 * pause, LONGEST_PAUSE)];
      return;
    }
    [delay, pause] = [(performance.now() - start) / 1000, FIRST_PAUSE];
    if (store.state.page === page) store.update(withSnapshots(unpacked(reply)));
  }

  function plan() {
    const { state } = store;
    const { activeSlider, current, page, queue } = state;
    const now = performance.now();
    if (!activeSlider || !current || !track.length || inFlight >= MOST_IN_FLIGHT || now < resumeAt) return;
    // Anything else in the queue is about to change what the snapshots would show.
    if (!hasSnapshots(state) || queue.some((intent) => intent.type !== "set" || !sameControl(intent, activeSlider))) {
      return;
    }
    const context = page?.view?.name + contextOf(activeSlider, current);
    if (context !== asked.context) asked = { context, stops: new Set() };
    const [snapshots, stops] = [held(state), page?.view?.controls[activeSlider.key].stops ?? []];
    const missing = [...stops.keys()].filter((k) => !snapshots.has(stops[k]) && !asked.stops.has(stops[k]));
    const batch = nextBatch(missing, thumbOn(track, now), delay, isCursor(state, activeSlider));
    if (batch.length) fetchBatch(state, activeSlider, batch.map((k) => stops[k]));
  }

  store.subscribe(({ activeSlider, current, page, queue, gesture, snapshots }, before) => {
    if (page !== before.page) asked = { context: "", stops: new Set() };
    if (!activeSlider || !current) return;
    const move = gesture !== before.gesture && gesture.name && queue.at(-1);
    const moved = move && move.type === "set" && sameControl(move, activeSlider);
    if (moved || activeSlider !== before.activeSlider) {
      const at = nearest(
        page?.view?.controls[activeSlider.key].stops ?? [],
        moved ? move.text : valueOf(activeSlider, current),
      );
      track = tracked(activeSlider === before.activeSlider ? track : [], performance.now(), at);
    }
    if (queue !== before.queue || snapshots !== before.snapshots) store.update(fromSnapshots);
    if (moved || activeSlider !== before.activeSlider || snapshots !== before.snapshots) plan();
  });
}
