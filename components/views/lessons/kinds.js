// @ts-check
// The kinds of question, and the keys by which a step changes between them. Nothing here touches the page.

/** @import { Step } from "../../../assets/scripts/drafts/stored.js" */
/** @typedef {keyof typeof KINDS} Kind */

export const KINDS = {
  none: "No question",
  prediction: "Prediction",
  choice: "Multiple choice",
  number: "A number",
  text: "Free text",
};

const OF_ALL = ["asks", "answer", "hide_readouts"];

/** @type {Record<Kind, string[]>} */
const KEYS = {
  none: [],
  prediction: [...OF_ALL, "show_plot"],
  choice: [...OF_ALL, "show_plot", "choices", "correct"],
  number: [...OF_ALL, "check", "expected", "within", "within_percent"],
  text: [...OF_ALL, "show_plot"],
};

/** @type {(step: Step, key: string) => boolean} */
function has(step, key) {
  const value = step[/** @type {keyof Step} */ (key)] ?? "";
  return Array.isArray(value) ? value.length > 0 : value !== "" && (value !== false || key === "hide_readouts");
}

/** Null if its keys are of two kinds, as those of a file may be.
 * @type {(step: Step) => Kind | null} */
export function kindOf(step) {
  const hasAny = (/** @type {string[]} */ ...keys) => keys.some((key) => has(step, key));
  /** @type {Set<string>} */
  const found = new Set(step.takes ? [step.takes] : []);
  if (hasAny("check", "expected")) found.add("number");
  if (hasAny("choices", "correct")) found.add("choice");
  const [kind, other] = found;
  if (!kind) return hasAny("asks", "answer", "show_plot", "within_percent") ? "prediction" : "none";
  return other || !Object.hasOwn(KINDS, kind) || step.takes === "choice" ? null : /** @type {Kind} */ (kind);
}

/** Sets `leaving` aside, and takes back what was set aside of `coming`.
 * @type {(step: Step, leaving: string[], coming: string[]) => Step} */
function exchanged(step, leaving, coming) {
  /** @type {Record<string, unknown>[]} */
  const [keys, aside] = [{}, { ...step.aside }];
  for (const key of leaving.filter((key) => has(step, key))) {
    aside[key] = step[/** @type {keyof Step} */ (key)];
    keys[key] = null;
  }
  for (const key of coming.filter((key) => key in aside)) {
    if (!has(step, key)) keys[key] = aside[key];
    delete aside[key];
  }
  return { ...keys, aside: Object.keys(aside).length ? aside : null };
}

/** The keys to change. What only other kinds have is set aside, and returns with its kind.
 * @type {(step: Step, kind: Kind) => Step} */
export function asKind(step, kind) {
  const others = Object.values(KEYS).flat().filter((key) => !KEYS[kind].includes(key));
  // A typed number stays aside while a computed value is checked.
  const isComputed = step.check || step.aside?.check;
  const keys = exchanged(step, others, KEYS[kind].filter((key) => key !== "expected" || !isComputed));
  const now = { ...step, ...keys };
  if (kind === "choice" && !now.choices?.length) keys.choices = ["", ""];
  return { ...keys, takes: kind === "text" || (kind === "number" && !now.check) ? kind : "" };
}

/** The keys to check a number against this readout, or with none against the author's own number.
 * @type {(step: Step, check: string) => Step} */
export const checking = (step, check) => ({
  ...(check ? exchanged(step, ["expected"], []) : exchanged(step, [], ["expected"])),
  check,
  takes: check ? "" : "number",
});

/** The mark stays with the right choice, or goes with it.
 * @type {(step: Step, index: number) => Step} */
export function withoutChoice({ choices = [], correct }, index) {
  const kept = !correct || correct === index + 1 ? null : correct - Number(correct > index + 1);
  return { choices: choices.toSpliced(index, 1), correct: kept };
}

/** Whether a student's copy would leave anything out.
 * @param {Step} step */
export const holdsAnswer = (step) => ["answer", "check", "expected", "correct"].some((key) => has(step, key));
