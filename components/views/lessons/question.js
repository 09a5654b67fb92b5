// @ts-check
// The part of a step's form for its question. Only the fields of the chosen kind show.

import { numberIn as answerIn } from "../../../assets/scripts/core/answers.js";
import { make, setText } from "../../../assets/scripts/dom.js";
import { buildChoices } from "./choices.js";
import { numberIn } from "./edits.js";
import { choiceField, groupField, showIf, textField, tickBox } from "./fields.js";
import { asKind, checking, kindOf, KINDS } from "./kinds.js";
import { edit, wordsField } from "./words.js";

/** @import { Step } from "../../../assets/scripts/drafts/stored.js" */
/** @import { Review } from "../../../assets/scripts/protocol.d.ts" */
/** @import { Kind } from "./kinds.js" */

/** @type {Record<Kind, string>} */
const HELP = {
  none: "",
  prediction: "The class guesses, and then you reveal the answer. Nothing is entered.",
  choice: "Each student picks one choice, which goes on their answer sheet.",
  number: "Each student types a number, which goes on their answer sheet.",
  text: "Each student writes an answer, which goes on their answer sheet for you to read.",
};

/** What becomes of the readouts unless the author says, by whether they give the answer away. */
const USUAL = {
  true: "Hidden, since they give it away",
  false: "Shown, since they do not give it away",
  null: "Hidden only if they give it away",
};

/** As a student's box reads it. What is no number stays as it was typed, and the server says so.
 * @param {string} text */
const readExpected = (text) => Number.isNaN(answerIn(text)) ? text.trim() : Number(answerIn(text).toPrecision(15));

export function buildQuestion() {
  let asking = false; // a prediction that has no words yet has no keys either

  const radios = Object.entries(KINDS).map(([kind, label]) => {
    const input = /** @type {HTMLInputElement} */ (make("input", { type: "radio", name: "kind", value: kind }));
    input.onchange = () => {
      asking = kind !== "none";
      edit((step) => asKind(step, /** @type {Kind} */ (kind)));
    };
    return { input, element: make("label", {}, input, label) };
  });
  const about = make("p.help");
  const kinds = make("div.kinds", {}, ...radios.map(({ element }) => element));
  const takes = groupField("Kind of question", "", kinds, about);
  const asks = wordsField("asks", "Question");
  const choices = buildChoices();
  const check = choiceField("Check a typed answer against", (name) => edit((step) => checking(step, name)));
  const expected = textField("input", "Right number", (expected) => edit({ expected, takes: "number" }), {
    help: "Such as 0.18, 18% or 1/9. If this is empty, answers are only recorded.",
    read: readExpected,
  });
  // The server takes "5%" for within_percent.
  const within = textField("input", "Allowed difference", (within) => edit({ within, within_percent: null }), {
    help: "Such as 0.01, or 5% of the answer. If this is empty, 2%.",
    read: numberIn,
  });
  const accepted = make("p.accepted");
  const answer = wordsField("answer", "Answer", "Optional. It is shown at the reveal.");
  const showPlot = tickBox("Leave the plot in sight", (on) => edit({ show_plot: on }));
  const unseen = make("p.help", {}, "Otherwise the student’s copy never shows the plot, since it has no reveal.");
  const hide = (/** @type {string} */ value) => edit({ hide_readouts: value ? value === "true" : null });
  const readouts = choiceField("Readouts until the answer", hide, "The view’s results in figures and words.");
  const element = make(
    "div.question-fields",
    {},
    ...[takes, asks, choices].map((field) => field.element),
    make("div.pair", {}, check.element, expected.element, within.element),
    accepted,
    answer.element,
    showPlot.element,
    unseen,
    readouts.element,
  );

  /** @type {(step: Step, review: Review | undefined, isNew: boolean) => void} */
  function draw(step, review, isNew) {
    const found = kindOf(step);
    asking = found !== "none" || (asking && !isNew);
    const kind = found === "none" && asking ? "prediction" : found;
    for (const { input } of radios) input.checked = input.value === kind;
    setText(about, kind ? HELP[kind] : "");
    for (const field of [asks, choices, answer]) field.draw(step, review);
    const computed = review?.readouts?.filter(([, , finite]) => finite) ?? [];
    check.draw([["", "A number that I type"], ...computed], step.check);
    expected.draw(step.expected);
    within.draw(step.within ?? (step.within_percent == null ? "" : `${step.within_percent}%`));
    setText(accepted, kind === "number" ? review?.accepted ?? "" : "");
    showPlot.input.checked = Boolean(step.show_plot);
    const usual = USUAL[`${review?.gives_away ?? null}`];
    readouts.draw([["", usual], ["true", "Always hidden"], ["false", "Always shown"]], `${step.hide_readouts ?? ""}`);

    // A key from a file keeps its field in sight whatever the kind, so that it can be mended.
    const [isNumber, hasView] = [kind === "number", Boolean(step.link)];
    const hasValues = hasView || Object.keys(step.compare ?? {}).length;
    asks.element.hidden = answer.element.hidden = !asking;
    choices.element.hidden = kind !== "choice";
    check.element.hidden = !isNumber || !(hasValues || step.check);
    showIf(expected.element, isNumber && (!step.check || step.expected != null), isNew || !isNumber);
    showIf(within.element, isNumber || (step.within ?? step.within_percent) != null, isNew);
    showPlot.element.hidden = !asking || isNumber || !(hasView || step.show_plot);
    const hasAnswer = (kind === "choice" || kind === "text") && (step.correct || step.answer);
    unseen.hidden = !hasView || !hasAnswer || Boolean(step.show_plot);
    const inSight = hasView && (isNumber || step.show_plot);
    showIf(readouts.element, inSight || step.hide_readouts != null, isNew);
  }

  const byKey = { takes, asks, choices, correct: choices, check, expected, within, within_percent: within, answer };
  return { element, fields: { ...byKey, hide_readouts: readouts }, draw };
}
