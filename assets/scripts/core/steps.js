// @ts-check
// How far a reader has come on each step of a lesson, and what a press does next. Nothing here touches the page or
// the network.

/** @import { Figure } from "../protocol.d.ts" */
/** @import { State, Transition } from "./store.js" */
/**
 * @typedef {object} Mark it is never stored, so that a rehearsal does not spoil the lecture
 * @property {boolean} revealed
 * @property {boolean} played
 * @property {boolean} answered since the lesson was opened
 * @property {boolean} checked the typed number, since it last changed
 */

/** @type {Mark} */
const FRESH = { revealed: false, played: false, answered: false, checked: false };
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

/** The open view as a link of its own, from the site's root. A slide has none.
 * @param {State} state */
export function pictureOf({ page, current }) {
  if (!page?.view || !page.lesson?.has_view || !current) return "";
  const query = without(current.link, ["lesson", "step", "mode", "hide"]);
  const panel = page.lesson.panel && !current.values.panel && `panel=${page.lesson.panel}`;
  // A link leaves out a slider that is at its default, where a file would then put it as the step does.
  const [{ controls, name }, named] = [page.view, new URLSearchParams(query)];
  const sliders = [...new URLSearchParams(page.lesson.link.split("?")[1]).keys()]
    .filter((key) => controls[key]?.kind === "number" && !named.has(key))
    .map((key) => new URLSearchParams({ [key]: current.values[key] }));
  return [name, [query, ...sliders, panel].filter(Boolean).join("&")].filter(Boolean).join("?");
}

/** @param {State} state */
export const isProjected = ({ current }) => current?.values.mode === "present";

/** Whether the open step's plot waits for the reveal.
 * @param {State} state */
export const isConcealed = (state) => Boolean(state.page?.lesson?.hides_plot) && !markOf(state).revealed;

/** @param {State} state */
export const lacksReadouts = (state) => Boolean(state.page?.lesson?.hides_readouts) && !markOf(state).revealed;

/** On the projector Next first reveals any answer. A student on their own may skip a question unseen.
 * @type {(state: State, mark: Mark) => boolean} */
function revealsByPress(state, { answered }) {
  const step = state.page?.lesson;
  return Boolean(step?.reveals && (!step.question || isProjected(state) || (answered && step.hides_plot)));
}

/** @type {(state: State, mark: Mark) => "reveal" | "play" | "next"} */
export function forward(state, mark) {
  if (revealsByPress(state, mark) && !mark.revealed) return "reveal";
  const plays = state.page?.lesson?.action === "play" && state.page.view?.timeline && !isConcealed(state);
  return plays && !mark.played ? "play" : "next";
}

/** The reverse of `forward`. A plot that the reader has changed is no longer the one to predict, and stays shown.
 * @type {(state: State, mark: Mark) => "rewind" | "conceal" | "prev"} */
export function backward(state, mark) {
  if (mark.played) return "rewind";
  return mark.revealed && revealsByPress(state, mark) && isAsWritten(state) ? "conceal" : "prev";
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
