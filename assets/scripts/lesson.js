// @ts-check
// Moving through a lesson by keys or a clicker, and revealing the answer to a prediction.

import { go } from "./core/address.js";
import { around, maybe, onAction, one } from "./dom.js";

/** @type {Record<string, "next" | "prev">} */
const DIRECTIONS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "prev", PageUp: "prev" };

function reveal() {
  const focused = document.activeElement?.matches('[data-action="reveal"]');
  one(".lesson").dataset.hidden = "false";
  if (focused) one(".lesson .answer").focus({ preventScroll: true });
}

/** @param {import("./core/store.js").Store} store */
export function startLessons(store) {
  let presses = Promise.resolve(); // each waits for the step before it to load

  /** @param {string} direction */
  async function move(direction) {
    await store.until(({ opening }) => !opening);
    if (direction === "next" && maybe('.lesson[data-hidden="true"]')) return reveal();
    const address = maybe(`.lesson a[rel="${direction}"]`)?.getAttribute("href");
    if (address) await go(store, address);
  }

  onAction("reveal", reveal);
  addEventListener("keydown", (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!(event.key in DIRECTIONS) || modified || !maybe(".lesson") || maybe("dialog[open]")) return;
    // Arrows belong to a focused control, but a clicker must work after a slider was dragged.
    if (event.key.startsWith("Arrow") && around(event, 'input, select, [role="slider"], .table')) return;
    event.preventDefault();
    event.stopPropagation();
    presses = presses.then(() => move(DIRECTIONS[event.key]));
  }, true);
}
