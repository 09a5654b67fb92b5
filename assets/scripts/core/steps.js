// @ts-check
// How far a reader has come on each step of a lesson, and what a press does next. Nothing here touches the page or
// the network.

/** @import { Figure, ShownStep } from "../protocol.d.ts" */
/** @import { State } from "./store.js" */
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

/** @param {ShownStep | null | undefined} step */
const isPrediction = (step) => Boolean(step?.asks && !step.exercise);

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
  data: data.filter(({ meta }) => GIVENS.includes(meta ?? "")).map((trace) => ({
    ...trace,
    selectedpoints: undefined,
  })),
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

/** Each step's mark. They outlast the store's state, which starts afresh with every step and mode. */
export class Marks {
  /** @type {Map<string, Mark>} */
  #byStep = new Map();
  /** @type {((now: Mark, before: Mark) => void)[]} */
  #listeners = [];

  /** @param {State} state */
  #key({ page }) {
    return JSON.stringify([page?.lesson?.lesson, page?.lesson?.link, page?.lesson?.asks]);
  }

  /** @param {State} state */
  of(state) {
    return this.#byStep.get(this.#key(state)) ?? FRESH;
  }

  /** Whether the open step waits for a prediction.
   * @param {State} state */
  conceal(state) {
    return isPrediction(state.page?.lesson) && !this.of(state).revealed;
  }

  /** @type {(state: State, changes: Partial<Mark>) => void} */
  set(state, changes) {
    const before = this.of(state);
    this.#byStep.set(this.#key(state), { ...before, ...changes });
    this.#listeners.forEach((tell) => tell(this.of(state), before));
  }

  clear() {
    this.#byStep.clear();
  }

  /** @param {(now: Mark, before: Mark) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }
}

export const marks = new Marks();
