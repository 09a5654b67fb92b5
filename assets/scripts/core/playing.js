// @ts-check
// Starting and stopping a view's timeline. `timeline.js` asks for the frames in between.

import { ask } from "./intents.js";

/** @import { State, Transition } from "./store.js" */

export const STEP = /** @type {const} */ ({ type: "run", command: "step" });

/** The timeline's last value, if the view has one.
 * @param {State} state */
export const endOf = ({ page, current }) => current?.values[page?.view?.controls[page.view.timeline]?.cap ?? ""];

/** @param {State} state */
export const atEnd = (state) =>
  endOf(state) !== undefined && state.current?.values[state.page?.view?.timeline ?? ""] === endOf(state);

/** @type {(rewind: boolean) => Transition} */
export const play = (rewind) => (state) => {
  const key = state.page?.view?.timeline ?? "";
  return ask(rewind ? { type: "set", key, text: "0" } : STEP, "play")({ ...state, playing: true });
};

/** @type {(text: string) => Transition} */
export const stopAt = (text) => (state) =>
  ask({ type: "set", key: state.page?.view?.timeline ?? "", text })({ ...state, playing: false });
