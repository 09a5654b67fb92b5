// @ts-check
// The form of the step that is open. There is one, and it moves from row to row.

import { make, setText, singleButton } from "../../../assets/scripts/dom.js";
import { drafts, editStep } from "../../../assets/scripts/drafts/store.js";
import { retake } from "./actions.js";
import { numberIn, problemText, reviewOf } from "./edits.js";
import { choiceField, fold, including, textField, tickBox, whenChanged } from "./fields.js";
import { buildComparisons, buildValuePicker, readLink } from "./quoting.js";

/** @import { Editor } from "../../../assets/scripts/drafts/store.js" */
/** @import { DraftStep, Review } from "../../../assets/scripts/protocol.d.ts" */
/** @import { Choices } from "./fields.js" */

const WORDS = /** @type {const} */ (["says", "asks", "answer"]);

/** @param {DraftStep} keys */
const edit = (keys) => drafts.update((editor) => editStep(editor.editing, keys)(editor));

const readMinutes = (/** @type {string} */ text) => numberIn(text) || "";

/** By the step's keys. */
const fields = {
  title: textField("input", "Step title", (title) => edit({ title }), {
    help: "The class sees it from the start, so it should not give an answer away.",
  }),
  says: textField("textarea", "Words", (says) => edit({ says })),
  asks: textField("textarea", "Question", (asks) => edit({ asks }), {
    help: "Optional. The curves wait until you reveal them, unless you make it an exercise with a typed answer.",
  }),
  answer: textField("textarea", "Answer", (answer) => edit({ answer })),
  check: choiceField("Check a typed answer against", (check) => edit({ check })),
  within: textField("input", "Allowed difference", (within) => edit({ within }), {
    help:
      "If this is empty, 2% of the value. The view may show the answer; to avoid that, check a value of another link to compare.",
    read: numberIn,
  }),
  panel: choiceField("Plot to show large", (panel) => edit({ panel })),
  minutes: textField("input", "Minutes", (minutes) => edit({ minutes }), { read: readMinutes }),
  controls: choiceField("Controls to show", (some) => edit({ controls: some ? [] : null })),
  link: textField("input", "Link", (link) => edit({ link }), {
    help: "The view and its settings. You can paste an address of this site.",
    read: readLink,
  }),
};
const { title, says, asks, answer, check, within, panel, minutes, controls, link } = fields;
const readings = WORDS.map((key) => fields[key].element.appendChild(make("p.filled")));
const play = tickBox("Play the training before the next step", (on) => edit({ action: on ? "play" : "" }));
const tickBoxes = make("div.tick-boxes", { role: "group", "aria-label": "The step’s controls" });

/** @type {(key: string, on: boolean) => void} */
function tick(key, on) {
  const others = (drafts.state.draft.step[drafts.state.editing].controls ?? []).filter((one) => one !== key);
  edit({ controls: on ? [...others, key] : others });
}

const offerControls = whenChanged((/** @type {Choices} */ options) =>
  tickBoxes.replaceChildren(...options.map(([key, label]) => tickBox(label, (on) => tick(key, on)).element))
);

/** @type {(step: DraftStep, review: Review | undefined, isNew: boolean) => void} */
function drawFields(step, review, isNew) {
  for (const key of /** @type {const} */ (["title", ...WORDS, "within", "link"])) fields[key].draw(step[key]);
  WORDS.forEach((key, k) => setText(readings[k], review?.filled[key] ? `Reads: ${review.filled[key]}` : ""));
  const checkable = review?.readouts?.filter(([, , finite]) => finite) ?? [];
  check.draw([["", "Nothing: it is a prediction"], ...checkable], step.check);

  /** A field does not vanish under the cursor when it is emptied.
   * @type {(element: HTMLElement, wanted: unknown) => unknown} */
  const showIf = (element, wanted) => (element.hidden = !wanted && (isNew || !element.matches(":focus-within")));
  for (const { element } of [answer, check]) showIf(element, step.asks || step.answer || step.check);
  showIf(within.element, step.check || step.within != null);

  panel.draw([["", "The view’s main plot"], ...review?.panels ?? []], step.panel);
  minutes.draw(step.minutes || "");
  controls.draw([["", "All of them"], ["some", "Only those that I tick"]], step.controls ? "some" : "");
  const offered = including(review?.controls ?? [], step.controls ?? []);
  offerControls(offered);
  tickBoxes.hidden = !step.controls;
  tickBoxes.querySelectorAll("input").forEach((
    box,
    k,
  ) => (box.checked = Boolean(step.controls?.includes(offered[k][0]))));
  play.element.hidden = !review?.plays && !step.action;
  play.input.checked = Boolean(step.action);
}

/** @param {import("../../../assets/scripts/core/store.js").Store} store */
export function buildForm(store) {
  const picker = buildValuePicker([says.input, asks.input, answer.input]);
  const comparisons = buildComparisons(store);
  const homeless = make("p", { role: "alert" });
  const timing = make("div.pair", {}, panel.element, minutes.element);
  const element = make(
    "div.step-form",
    {},
    ...[title, says, asks, answer].map((field) => field.element),
    make("div.pair", {}, check.element, within.element),
    fold("Quote a computed value", ...picker.elements),
    fold("Plot, controls and timing", timing, controls.element, tickBoxes, play.element),
    fold("Its link, and others to compare", link.element, ...comparisons.elements),
    homeless,
    make("div", {}, singleButton("Change its settings on the view", () => retake(store))),
  );
  /** @type {Review | undefined} */
  let review;
  let told = "";

  /** @type {(editor: Editor, isNew: boolean) => void} */
  function draw(editor, isNew) {
    const step = editor.draft.step[editor.editing];
    // While the user types, the last review stands until the next one comes, so that nothing flickers.
    const [last, latest] = [isNew ? undefined : review, reviewOf(editor, step)];
    review = latest ? { ...latest, readouts: latest.readouts ?? last?.readouts ?? null } : last;
    drawFields(step, review, isNew);
    picker.draw(review?.readouts, isNew);

    const problems = review?.problems ?? {};
    const shown = new Map([...Object.entries(fields), ...comparisons.draw(step.compare ?? {})]);
    const said = (/** @type {string} */ key) => problems[key] && problemText(editor.editing, key, problems[key]);
    for (const [key, field] of shown) field.warn(said(key));
    setText(homeless, Object.keys(problems).filter((key) => !shown.has(key)).map(said).join(" "));
    if (told === (told = Object.keys(problems).join())) return;
    for (const key in problems) shown.get(key)?.element.closest("details")?.setAttribute("open", "");
  }

  return { element, draw };
}
