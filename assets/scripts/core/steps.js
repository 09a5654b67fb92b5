// @ts-check
// How far a reader has come on each step of a lesson, and what a press does next. Nothing here touches the page or
// the network.

/** @import { Figure, ShownStep } from "../protocol.d.ts" */
/** @import { State, Transition } from "./store.js" */
/** @typedef {{ revealed: boolean, played: boolean, typed: string, checked: boolean }} Mark */

/** @type {Mark} */
const FRESH = { revealed: false, played: false, typed: "", checked: false };
const GIVENS = ["truth", "data", "label-0", "label-1"]; // the series that pose a question, and do not answer it

/** @type {(query: string, keys: string[]) => string} */
export const without = (query, keys) => query.split("&").filter((pair) => !keys.includes(pair.split("=")[0])).join("&");

/** Whether the open step still has its own settings.
 * @param {State} state */
export const isAsWritten = ({ page, current }) =>
  `${page?.view?.name}?${without(current?.link ?? "", ["mode", "hide"])}` === page?.lesson?.link;

/** @param {State} state */
const stepKey = ({ page }) => JSON.stringify([page?.lesson?.lesson, page?.lesson?.link, page?.lesson?.asks]);

/** The open step's mark.
 * @param {State} state */
export const markOf = (state) => state.marks[stepKey(state)] ?? FRESH;

/** @type {(changes: Partial<Mark>) => Transition} */
export const marked = (changes) => (state) => ({
  ...state,
  marks: { ...state.marks, [stepKey(state)]: { ...markOf(state), ...changes } },
});

/** @param {ShownStep | null | undefined} step */
const isPrediction = (step) => Boolean(step?.asks && !step.exercise);

/** Whether the open step waits for a prediction.
 * @param {State} state */
export const isConcealed = (state) => isPrediction(state.page?.lesson) && !markOf(state).revealed;

/** In projector mode Next first reveals an exercise's answer. A student on their own may skip it unseen.
 * @param {State} state */
const revealsByPress = ({ page, current }) =>
  isPrediction(page?.lesson) || Boolean(page?.lesson?.exercise && current?.values.mode === "present");

/** @type {(state: State, mark: Mark) => "reveal" | "play" | "next"} */
export function forward(state, { revealed, played }) {
  if (revealsByPress(state) && !revealed) return "reveal";
  return state.page?.lesson?.action === "play" && state.page.view?.timeline && !played ? "play" : "next";
}

/** The reverse of `forward`. A plot that the reader has changed is no longer the one to predict, and stays shown.
 * @type {(state: State, mark: Mark) => "rewind" | "conceal" | "prev"} */
export function backward(state, { revealed, played }) {
  if (played) return "rewind";
  return revealed && revealsByPress(state) && isAsWritten(state) ? "conceal" : "prev";
}

/** The axes and the givens.
 * @type {(figure: Figure) => Figure} */
export const concealed = ({ data, layout }) => ({
  data: data.filter(({ meta }) => GIVENS.includes(meta ?? "")),
  pinned: [],
  layout: layout && {
    ...layout,
    annotations: [],
    meta: {
      ...layout.meta,
      title: "",
      reading: "The result is hidden until the reveal.",
      awaits: [],
      targets: [],
      spotlight: null,
      fitted: false,
    },
  },
});
