// @ts-check
// The part of a step's form that the class reads: its title, words, question and answer, and the values that they quote.

import { make, setText } from "../../../assets/scripts/dom.js";
import { drafts } from "../../../assets/scripts/drafts/store.js";
import { numberIn } from "./edits.js";
import { choiceField, fold, singleButton, textField } from "./fields.js";

/** @import { DraftStep } from "../../../assets/scripts/protocol.d.ts" */
/** @import { FormPart } from "./form.js" */

const TEXTS = /** @type {const} */ ([
  ["says", "Words", ""],
  [
    "asks",
    "Question",
    "Optional. The curves wait until you reveal them, unless you make it an exercise with a typed answer.",
  ],
  ["answer", "Answer", ""],
]);

/** @type {(edit: (keys: DraftStep) => void) => FormPart} */
export function wordsPart(edit) {
  const title = textField("input", "Step title", (title) => edit({ title: String(title) }), {
    help: "The class sees it from the start, so it should not give an answer away.",
  });
  const texts = TEXTS.map(([key, label, help]) => {
    const field = textField("textarea", label, (text) => edit({ [key]: text }), { help });
    const filled = field.element.appendChild(make("p.filled"));
    field.input.onfocus = () => aim(label, field.input);
    return { ...field, key, filled };
  });
  const check = choiceField("Check a typed answer against", (check) => edit({ check }));
  const within = textField("input", "Allowed difference", (within) => edit({ within }), {
    help:
      "If this is empty, 2% of the value. The view may show the answer; to avoid that, check a value of another link to compare.",
    read: numberIn,
  });

  let [picked, target] = ["", texts[0].input];
  const place = make("p.help");
  const value = choiceField("Value", (name) => ((picked = name), drafts.set({})));
  const inserts = Object.entries({ "Insert": "", "Insert as a percentage": "%" }).map(([label, suffix]) =>
    singleButton(label, () => {
      target.setRangeText(`{{${picked}${suffix}}}`, target.selectionEnd ?? 0, target.selectionEnd ?? 0, "end");
      target.dispatchEvent(new Event("input"));
      target.focus();
    })
  );

  /** @type {(label: string, input: HTMLInputElement) => void} */
  function aim(label, input) {
    target = input;
    setText(place, `It goes in at the cursor in “${label}” as {{name}}, and is computed when the step is shown.`);
  }

  return {
    elements: [
      title.element,
      ...texts.map(({ element }) => element),
      make("div.pair", {}, check.element, within.element),
      fold("Quote a computed value", value.element, make("div.tools", {}, ...inserts), place),
    ],
    fields: () => ({ title, ...Object.fromEntries(texts.map((text) => [text.key, text])), check, within }),
    draw(step, review, isNew) {
      title.draw(step.title);
      for (const { key, draw, filled } of texts) {
        draw(step[key]);
        setText(filled, review?.filled[key] ? `Reads: ${review.filled[key]}` : "");
      }
      // A field does not vanish under the cursor when it is emptied.
      const asking = Boolean(step.asks || step.answer || step.check);
      const shown = new Map([[texts[2].element, asking], [check.element, asking]]);
      shown.set(within.element, Boolean(step.check) || step.within != null);
      for (const [element, wanted] of shown) element.hidden = !wanted && (isNew || !element.matches(":focus-within"));
      if (isNew || (target === texts[2].input && texts[2].element.hidden)) aim(TEXTS[0][1], texts[0].input);

      const readouts = review?.readouts ?? [];
      const checkable = readouts.filter(([, , finite]) => finite);
      check.draw([["", "Nothing: it is a prediction"], ...checkable], step.check);
      within.draw(step.within);
      const options = readouts;
      if (!options.some(([name]) => name === picked)) {
        picked = (options.find(([name]) => name === "ensemble") ?? options[0])?.[0] ?? "";
      }
      value.draw(picked ? options : [["", review?.readouts ? "This view has none" : "Computing…"]], picked);
      for (const insert of inserts) insert.disabled = !picked;
    },
  };
}
