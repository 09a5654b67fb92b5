// @ts-check
// For a view with a timeline: play, pause and step. Each frame is an ordinary intent, so the link follows.

import { ask, enqueue } from "./core/intents.js";
import { maybe, onAction, setText } from "./dom.js";

/** @import { State, Store, Transition } from "./core/store.js" */

const STEP = /** @type {const} */ ({ type: "run", command: "step" });

/** The timeline's last value, if the view has one: its cap, or else its slider's last stop.
 * @param {State} state */
export function endOf({ page, current }) {
  const control = page?.view?.controls[page.view.timeline];
  return control?.cap ? current?.values[control.cap] : control?.stops.at(-1);
}

/** @param {State} state */
export const atEnd = (state) => Number(state.current?.values[state.page?.view?.timeline ?? ""]) >= Number(endOf(state));

/** @type {(rewind: boolean) => Transition} */
export const play = (rewind) => (state) => {
  const key = state.page?.view?.timeline ?? "";
  return ask(rewind ? { type: "set", key, text: "0" } : STEP, "play")({ ...state, playing: true });
};

/** @type {(text: string) => Transition} */
export const stopAt = (text) => (state) =>
  ask({ type: "set", key: state.page?.view?.timeline ?? "", text })({ ...state, playing: false });

/** @param {Store} store */
export function startTimeline(store) {
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const timeline = () => store.state.page?.view?.timeline ?? "";
  let [frameStarted, timer] = [0, 0];

  function nextFrame() {
    [frameStarted, timer] = [performance.now(), 0];
    if (store.state.playing) store.update(enqueue(STEP, "play"));
  }

  onAction("play", () => store.state.playing ? store.set({ playing: false }) : store.update(play(atEnd(store.state))));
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
