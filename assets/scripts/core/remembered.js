// @ts-check
// What the page remembers of the user's changes, so that they follow to the next view. The server says what counts
// as a change, and where it means the same. Nothing here touches the page or the network.

import { ask } from "./intents.js";

/** @import { InheritedSetting } from "../protocol.d.ts" */
/** @import { State, Transition } from "./store.js" */

/** @type {(remembered: State["remembered"], amendments?: State["amendments"]) => State["remembered"]} */
export function amended(remembered, amendments) {
  const entries = Object.entries({ ...remembered, ...amendments });
  return Object.fromEntries(entries.flatMap(([meaning, text]) => (text === null ? [] : [[meaning, text]])));
}

/** What came along from the last view, and has not been touched on this one.
 * @param {State} state */
export const stillInherited = ({ page, amendments, queue }) =>
  (page?.inherited ?? []).filter(({ key, meaning }) =>
    !(meaning in amendments) && !queue.some((intent) => intent.type === "set" && intent.key === key)
  );

/** @type {(inherited: InheritedSetting) => Transition} */
export const drop = ({ key, usual }) => ask({ type: "set", key, text: usual });

/** Last first, since the view may accept a value only with those before it. What it has no use for is forgotten too.
 * @type {Transition} */
export function dropAll(state) {
  if (!state.page) return state;
  return stillInherited(state).reduceRight((now, one) => drop(one)(now), { ...state, remembered: {} });
}
