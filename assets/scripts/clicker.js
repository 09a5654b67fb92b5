// @ts-check
// Which key presses mean forward and back, in a lesson or a story.

import { around, isModified, maybe } from "./dom.js";

/** @type {Record<string, "next" | "prev">} */
const DIRECTIONS = { PageDown: "next", ArrowRight: "next", " ": "next", PageUp: "prev", ArrowLeft: "prev" };
const USES_ARROWS = 'input, textarea, select, [role="slider"], [role="application"], .table, .wide:focus-visible';
const USES_SPACE = 'input, textarea, select, button, summary, [role="button"], [role="application"]';

/** Arrows and Space belong to a focused control, but a clicker's Page keys must work after a slider was dragged.
 * @param {KeyboardEvent} event */
export function directionOf(event) {
  if (isModified(event) || maybe("dialog[open]") || around(event, "textarea:not(.lesson *)")) return;
  const taken = !event.key?.startsWith("Page") && around(event, event.key === " " ? USES_SPACE : USES_ARROWS);
  return taken ? undefined : DIRECTIONS[event.key];
}
