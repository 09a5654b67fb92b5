// @ts-check
// The form of the step that is open. There is one, and it moves from row to row.

import { make, setText } from "../../../assets/scripts/dom.js";
import { drafts, editStep } from "../../../assets/scripts/drafts/store.js";
import { problemText, reviewOf } from "./edits.js";
import { singleButton } from "./fields.js";
import { linksPart, stagingPart } from "./staging.js";
import { wordsPart } from "./words.js";

/** @import { Editor } from "../../../assets/scripts/drafts/store.js" */
/** @import { DraftStep, Review } from "../../../assets/scripts/protocol.d.ts" */
/**
 * @typedef {object} FormPart
 * @property {HTMLElement[]} elements
 * @property {() => Record<string, { element: HTMLElement, warn(problem?: string): void }>} fields by key
 * @property {(step: DraftStep, review: Review | undefined, isNew: boolean) => void} draw
 */

/** @param {(other?: string) => void} retake */
export function buildForm(retake) {
  const edit = (/** @type {DraftStep} */ keys) => drafts.update((editor) => editStep(editor.editing, keys)(editor));
  const parts = [wordsPart(edit), stagingPart(edit), linksPart(edit, retake)];
  const homeless = make("p", { role: "alert" });
  const element = make(
    "div.step-form",
    {},
    ...parts.flatMap(({ elements }) => elements),
    homeless,
    make("div", {}, singleButton("Change its settings on the view", retake)),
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
    parts.forEach((part) => part.draw(step, review, isNew));

    const problems = review?.problems ?? {};
    const fields = Object.assign({}, ...parts.map((part) => part.fields()));
    const said = (/** @type {string} */ key) => problems[key] && problemText(editor.editing, key, problems[key]);
    for (const key in fields) fields[key].warn(said(key));
    setText(homeless, Object.keys(problems).filter((key) => !(key in fields)).map(said).join(" "));
    if (told === (told = Object.keys(problems).join())) return;
    for (const key in problems) fields[key]?.element.closest("details")?.setAttribute("open", "");
  }

  return { element, draw };
}
