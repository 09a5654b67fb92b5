// @ts-check
// Pointing at a term, a curve, its name or a slider lights all the others that stand for the same thing.
// It only sets classes, so nothing is redrawn.

import { all, around } from "./dom.js";
import { seriesIn } from "./plotly_internals.js";

const LINKED = "[data-curve], [data-slider], [data-param]";

/** @typedef {{ curves: string[], slider?: string, fades: boolean }} Subject */

/** @type {Subject | null} */
let subject = null;

/** Markers and pins go with their curve. Plain "simulation" is the ensemble's markers.
 * @param {string} series */
export const curveOf = (series) =>
  series === "simulation" ? "ensemble" : series.replace(/^(pinned\d?-)?(simulation-|gibbs-|cloud-)?/, "");

/** @type {(element: HTMLElement) => Subject} */
function subjectOf({ dataset: { curve, slider, param } }) {
  return { curves: curve?.split(" ") ?? [], slider: slider ?? param, fades: !param };
}

/** @param {HTMLElement} element */
function matches(element) {
  const { curves, slider, fades } = subjectOf(element);
  if (!subject || (!fades && !subject.fades)) return false; // a slider does not light itself
  return slider ? slider === subject.slider : curves.some((curve) => subject?.curves.includes(curve));
}

/** @param {ParentNode} within */
function paint(within = document) {
  for (const element of all(LINKED, within)) element.classList.toggle("lit", matches(element));
  for (const plot of all(".plot")) {
    plot.classList.toggle("fading", Boolean(subject?.fades && plot.querySelector(".lit")));
  }
}

/** For whoever has just replaced some elements in it.
 * @param {Element} element */
export const relight = (element) => subject && paint(element);

/** @param {Subject | null} next */
function light(next) {
  if (JSON.stringify(next) === JSON.stringify(subject)) return;
  subject = next;
  paint();
}

/** Curves do not fade while the pointer crosses the plot itself, since they would flicker.
 * @param {PlotElement} plot */
export function watchCurves(plot) {
  plot.on("plotly_hover", ({ points }) => light({ curves: [curveOf(points[0].data.meta)], fades: false }));
  plot.on("plotly_unhover", () => subject?.curves.length && !subject.fades && light(null));
  plot.on("plotly_afterplot", () => nameCurves(plot));
  nameCurves(plot);
}

/** @param {PlotElement} plot */
function nameCurves(plot) {
  for (const group of all(".scatterlayer .trace, .barlayer .trace", plot)) {
    const curve = curveOf(seriesIn(group));
    if (group.dataset.curve !== curve) group.dataset.curve = curve;
  }
  for (const label of all(".annotation", plot)) {
    const { name } = plot.layout.annotations[Number(label.dataset.index)];
    if (name === "cursor") {
      label.classList.add("pill");
      label.querySelector("rect")?.setAttribute("rx", "0.7em");
    } else if (name) label.dataset.curve = curveOf(name);
  }
  if (subject?.curves.length) relight(plot.closest(".panel") ?? plot); // its key may be new too
}

export function startLighting() {
  /** @type {EventTarget | null} */
  let last = null;
  /** @param {Event} event */
  function follow(event) {
    if (event.type === "pointermove" && event.target === last) return;
    last = event.target;
    const element = around(event, LINKED);
    light(element && subjectOf(element));
  }
  // Not pointerover: it also fires when the page scrolls under a resting mouse. What a finger touched stays lit.
  for (const type of ["pointermove", "pointerdown", "focusin"]) addEventListener(type, follow);
  addEventListener("focusout", ({ target }) => target instanceof Element && !target.matches(":hover") && light(null));
  document.documentElement.addEventListener(
    "pointerleave",
    ({ pointerType }) => pointerType === "mouse" && light(null),
  );
}
