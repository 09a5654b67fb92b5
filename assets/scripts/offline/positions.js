// @ts-check
// Which of a file's stored positions an intent leads to. Nothing here touches the page.

import { nearest, numberOf, upTo } from "../core/stops.js";
import { wordsOf } from "../core/words.js";

/** @import { Control, Intent, ViewInfo } from "../protocol.d.ts" */
/** @typedef {Record<string, string>} Values */

/** @type {Record<string, number>} */
const STEPS = { step: 1, "step-back": -1 };

/** @type {(a: string, b: string) => number} */
const apart = (a, b) => (a === b ? 0 : Math.min(Math.abs(numberOf(a) - numberOf(b)), Number.MAX_VALUE));

/** The position nearest to `wanted`. Where the view refuses that pair, or caps it, the `moved` slider has its way.
 * @type {(positions: Values[], wanted: Values, moved?: string) => number} */
export function closest(positions, wanted, moved = "") {
  let left = [...positions.keys()];
  for (const key of Object.keys(positions[0]).sort((a, b) => Number(b === moved) - Number(a === moved))) {
    const distances = left.map((index) => apart(positions[index][key], wanted[key]));
    const least = Math.min(...distances);
    left = left.filter((_, k) => distances[k] === least);
  }
  return left[0];
}

/** What was typed, as the server would write it, or else why it is refused.
 * @type {(control: Control, typed: string) => { text?: string, refusal?: string }} */
function read({ name, key, range: [low, high], stops }, typed) {
  const text = typed.trim().replace(",", ".").replace("−", "-").replace(/^(∞|inf(inity)?)$/i, "inf");
  const [value, endless] = [text ? numberOf(text) : NaN, stops.at(-1) === "inf"];
  if ((low <= value && value <= high) || (endless && value === Infinity)) return { text };
  const allowed = `a number from ${low} to ${high}${endless ? ", or inf" : ""}`;
  return { refusal: `${name} (${key}) must be ${allowed}, not “${typed.slice(0, 40)}”.` };
}

/** The slider that `intent` moves and its new stop. An intent that a file cannot follow gives nothing.
 * @type {(view: ViewInfo, values: Values, intent: Intent) => { key: string, stop?: string, refusal?: string } | null} */
export function moveOf({ controls, timeline }, values, intent) {
  const key = intent.type === "set" ? intent.key : timeline;
  const control = controls[key];
  if (!control) return null;
  const stops = upTo(control.stops, values[control.cap]);
  if (intent.type === "set") {
    const { text, refusal } = read({ ...control, name: wordsOf(control, { values }).name }, intent.text);
    return { key, stop: text && stops[nearest(stops, text)], refusal };
  }
  if (intent.type !== "run" || !(intent.command in STEPS)) return null;
  return { key, stop: stops[nearest(stops, values[key]) + STEPS[intent.command]] };
}
