// @ts-check
// The trees and the linear students are a screen apart, so a choice brings the plot that it changes into sight.

import { around, maybe } from "../../../assets/scripts/dom.js";

/** @param {Event} event */
function showChangedPlot(event) {
  if (!around(event, '[data-view="boosting"]')) return;
  const preset = event.type === "click" ? around(event, "[data-preset]")?.dataset.preset : undefined;
  // On a narrow screen the controls scroll with the page, and a slider must stay under the thumb.
  const control = matchMedia("(min-width: 900px)").matches && event.type !== "click" && around(event, "[data-param]");
  const key = control && !(event instanceof KeyboardEvent && event.key === "Tab") ? control.dataset.param : "";
  if (preset?.includes("linear students") || key === "lambda" || key === "alpha") {
    maybe('.below [data-panel="exact"]')?.scrollIntoView({ block: "nearest" });
  } else if (preset || key === "depth") {
    if ((maybe(".main .plot")?.getBoundingClientRect().top ?? 0) < 0) scrollTo(0, 0);
  }
}

export function start() {
  for (const type of ["click", "pointerup", "keyup"]) addEventListener(type, showChangedPlot);
}
