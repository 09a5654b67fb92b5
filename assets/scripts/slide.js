// @ts-check
// A clicker cannot scroll, so on the projector a full slide gets smaller type until all of it is in sight.

import { all, maybe } from "./dom.js";

/** @import { Store } from "./core/store.js" */

const SCALES = [1, 0.94, 0.88, 0.82, 0.76, 0.7, 0.64];

/** @param {HTMLElement} words */
const overflows = (words) =>
  words.scrollHeight > words.clientHeight + 1 ||
  all(".wide, .in-line, pre", words).some((box) => box.scrollWidth > box.clientWidth + 1);

function fitSlide() {
  const words = maybe('[data-mode="present"] .view:not(.with-plot) .lesson .words');
  if (!words) return;
  // The answer counts from the start, so that its reveal moves nothing.
  const waiting = all(".answer[hidden]", words);
  for (const answer of waiting) answer.hidden = false;
  for (const scale of SCALES) {
    words.style.setProperty("--scale", String(scale));
    if (!overflows(words)) break;
  }
  for (const answer of waiting) answer.hidden = true;
}

/** @param {Store} store */
export function startSlides(store) {
  const soon = () => requestAnimationFrame(fitSlide);
  store.subscribe(({ page }, before) => page !== before.page && soon());
  addEventListener("resize", soon);
  document.fonts.addEventListener("loadingdone", soon);
}
