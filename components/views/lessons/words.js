// @ts-check
// The fields of a step's texts, each with a preview of how the class will read it.

import { make } from "../../../assets/scripts/dom.js";
import { drafts, editStep } from "../../../assets/scripts/drafts/store.js";
import { nodesOf } from "../../../assets/scripts/layout.js";
import { textField, whenChanged } from "./fields.js";

/** @import { Step } from "../../../assets/scripts/drafts/stored.js" */
/** @import { Review } from "../../../assets/scripts/protocol.d.ts" */
/** @import { Content } from "../../../assets/scripts/layout.js" */

/** Changes the open step, as it is stored now.
 * @param {Step | ((step: Step) => Step)} keys */
export const edit = (keys) =>
  drafts.update((editor) => {
    const step = editor.draft.step[editor.editing];
    return step ? editStep(editor.editing, typeof keys === "function" ? keys(step) : keys)(editor) : editor;
  });

/** It shows only for a text that reads otherwise than it is typed. */
export function buildReading() {
  const text = make("div.formatted");
  const element = make("div.as-read", {}, make("span.help", {}, "Reads: "), text);
  const draw = whenChanged((/** @type {unknown[]} */ nodes) => {
    text.replaceChildren(...nodesOf(/** @type {Content} */ (nodes)));
    element.hidden = !nodes.length;
  });
  return { element, draw };
}

/**
 * @param {"says" | "asks" | "answer"} key
 * @param {string} label
 */
export function wordsField(key, label, help = "") {
  const field = textField("textarea", label, (text) => edit({ [key]: text }), { help });
  const reading = buildReading();
  field.input.dataset.quotes = label;
  field.input.placeholder = " "; // so that the styles can tell when it is empty
  field.element.append(reading.element);
  return {
    ...field,
    /** @type {(step: Step, review?: Review) => void} */
    draw(step, review) {
      field.draw(step[key]);
      reading.draw(review?.readings[key] ?? []);
    },
  };
}
