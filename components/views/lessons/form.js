// @ts-check
// The form of the step that is open. There is one, and it moves from row to row.

import { make, setText, singleButton } from "../../../assets/scripts/dom.js";
import { drafts } from "../../../assets/scripts/drafts/store.js";
import { retake } from "./actions.js";
import { numberIn, problemText, reviewOf } from "./edits.js";
import { choiceField, fold, including, textField, tickBox, whenChanged } from "./fields.js";
import { buildQuestion } from "./question.js";
import { buildComparisons, buildValuePicker, readLink } from "./quoting.js";
import { edit, wordsField } from "./words.js";

/** @import { Editor } from "../../../assets/scripts/drafts/store.js" */
/** @import { DraftStep, Review } from "../../../assets/scripts/protocol.d.ts" */
/** @import { Choices } from "./fields.js" */

const SYNTAX = ["**bold**", "*italic*", "- a list", "[a link](https://…)", "$\\lambda^2$", "$$\\frac{a}{b}$$"];

const readMinutes = (/** @type {string} */ text) => numberIn(text) || "";

/** By the step's keys. */
const fields = {
  title: textField("input", "Step title", (title) => edit({ title }), {
    help: "The class sees it from the start, so it should not give an answer away.",
  }),
  says: wordsField("says", "Words"),
  panel: choiceField("Plot to show large", (panel) => edit({ panel })),
  minutes: textField("input", "Minutes", (minutes) => edit({ minutes }), { read: readMinutes }),
  controls: choiceField("Controls to show", (some) => edit({ controls: some ? [] : null })),
  link: textField("input", "Link", (link) => edit({ link }), {
    help: "The view and its settings. You can paste an address of this site. Without a link, the step is a slide.",
    read: readLink,
  }),
};
const { title, says, panel, minutes, controls, link } = fields;
const markdown = tickBox("Formatted text", (on) => edit({ markdown: on }));
const syntax = make("p.help");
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

const hintSyntax = whenChanged((/** @type {boolean} */ on) =>
  syntax.replaceChildren(...on ? SYNTAX.map((one) => make("code", {}, one)) : ["Markdown, and formulas in LaTeX."])
);

/** @type {(step: DraftStep, review: Review | undefined) => void} */
function drawFields(step, review) {
  title.draw(step.title);
  link.draw(step.link);
  says.draw(step, review);
  markdown.input.checked = Boolean(step.markdown);
  hintSyntax(Boolean(step.markdown));
  panel.draw([["", "The view’s main plot"], ...review?.panels ?? []], step.panel);
  panel.element.hidden = !step.link && !step.panel;
  minutes.draw(step.minutes || "");
  controls.draw([["", "All of them"], ["some", "Only those that I tick"]], step.controls ? "some" : "");
  controls.element.hidden = !step.link && !step.controls;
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
  const question = buildQuestion();
  const picker = buildValuePicker(says.input);
  const comparisons = buildComparisons(store);
  const homeless = make("p", { role: "alert" });
  const timing = make("div.pair", {}, panel.element, minutes.element);
  const layout = fold("", timing, controls.element, tickBoxes, play.element);
  const toView = singleButton("", () => retake(store));
  const element = make(
    "div.step-form",
    {},
    title.element,
    says.element,
    make("div.formatting", {}, markdown.element, syntax),
    question.element,
    fold("Quote a computed value", ...picker.elements),
    layout,
    fold("Its link, and others to compare", link.element, ...comparisons.elements),
    homeless,
    make("div", {}, toView),
  );
  element.addEventListener("focusin", picker.follow);
  /** @type {Review | undefined} */
  let review;
  let told = "";

  /** @type {(editor: Editor, isNew: boolean) => void} */
  function draw(editor, isNew) {
    const step = editor.draft.step[editor.editing];
    // While the user types, the last review stands until the next one comes, so that nothing flickers.
    const [last, latest] = [isNew ? undefined : review, reviewOf(editor, step)];
    const slow = latest?.readouts || !last ? {} : { readouts: last.readouts, gives_away: last.gives_away };
    review = latest ? { ...latest, ...slow } : last;
    drawFields(step, review);
    question.draw(step, review, isNew);
    picker.draw(review?.readouts, isNew);
    setText(layout.firstChild, step.link ? "Plot, controls and timing" : "Timing");
    setText(toView, step.link ? "Change its settings on the view" : "Give this slide a view");

    const problems = Object.entries(review?.problems ?? {});
    const shown = new Map([
      ...Object.entries({ ...fields, ...question.fields }),
      ...comparisons.draw(step.compare ?? {}),
    ]);
    /** @param {unknown} field */
    const saidOf = (field) =>
      problems.filter(([key]) => shown.get(key) === field)
        .map(([key, text]) => problemText(editor.editing, review?.labels[key], text)).join(" ");
    for (const field of shown.values()) field.warn(saidOf(field));
    setText(homeless, saidOf(undefined));
    if (told === (told = problems.map(([key]) => key).join())) return;
    for (const [key] of problems) shown.get(key)?.element.closest("details")?.setAttribute("open", "");
  }

  return { element, title: title.input, draw };
}
