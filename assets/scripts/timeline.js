// @ts-check
// For a view with a timeline: play, pause and step. Each frame is an ordinary intent, so the link follows.

import { ask, enqueue } from "./core/intents.js";
import { atEnd, play, STEP } from "./core/playing.js";
import { maybe, onAction, setText } from "./dom.js";

/** @import { Store } from "./core/store.js" */

/** @param {Store} store */
export function startTimeline(store) {
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const timeline = () => store.state.page?.view?.timeline ?? "";
  let [frameStarted, timer] = [0, 0];

  function nextFrame() {
    [frameStarted, timer] = [performance.now(), 0];
    if (store.state.playing) store.update(enqueue(STEP, "play"));
  }

  onAction(
    "play",
    () => (store.state.playing ? store.set({ playing: false }) : store.update(play(atEnd(store.state)))),
  );
  onAction("replay", () => store.update(play(true)));
  onAction("step", ({ dataset: { command = "" } }) => {
    store.update((state) => ask({ type: "run", command }, "step")({ ...state, playing: false }));
  });

  store.subscribe((now, before) => {
    if (now.playing !== before.playing) {
      frameStarted = performance.now();
      setText(maybe('[data-action="play"]'), now.playing ? "Pause" : "Play");
      maybe(".sentence")?.setAttribute("aria-live", now.playing ? "off" : "polite");
    }
    if (!now.playing) return;
    const last = now.queue.at(-1);
    const movedByHand = now.gesture.name !== "play" && last?.type === "set" && last.key === timeline();
    if (movedByHand || (now.drawn !== "none" && atEnd(now))) store.set({ playing: false });
    else if (now.drawn !== "none") {
      timer ||= setTimeout(nextFrame, (calm.matches ? 600 : 90) - (performance.now() - frameStarted));
    }
  });
}
