// @ts-check
// The choices of a multiple-choice question, a row each, with a mark on the right one.

import { make, singleButton } from "../../../assets/scripts/dom.js";
import { drafts } from "../../../assets/scripts/drafts/store.js";
import { offerUndo } from "./actions.js";
import { editStepById } from "./edits.js";
import { groupField, namedButton } from "./fields.js";
import { withoutChoice } from "./kinds.js";
import { buildReading, edit } from "./words.js";

/** @import { Step } from "../../../assets/scripts/drafts/stored.js" */
/** @import { Review } from "../../../assets/scripts/protocol.d.ts" */

const LETTERS = "ABCDEFGH"; // as the class sees them
const [FEWEST, MOST] = [2, LETTERS.length];

export function buildChoices() {
  const list = make("div.choice-rows");
  /** @type {ReturnType<typeof row>[]} */
  const rows = [];
  const add = singleButton("Add a choice", () => {
    edit(({ choices = [] }) => ({ choices: [...choices, ""] }));
    rows.at(-1)?.input.focus();
  });
  const unmark = singleButton("Mark none as right", () => (edit({ correct: null }), rows[0]?.mark.focus()));
  const help = "Mark the right one. With none marked, answers are only recorded, as in a poll.";
  const field = groupField("Choices", help, list, make("div.tools", {}, add, unmark));

  /** @param {number} index */
  function remove(index) {
    const { draft, ids, editing } = drafts.state;
    const { choices = [], correct } = draft.step[editing];
    edit((step) => withoutChoice(step, index));
    if (!choices[index].trim()) return add.focus();
    const restored = (/** @type {Step} */ now) => ({
      choices: (now.choices ?? []).toSpliced(index, 0, choices[index]),
      correct: correct === index + 1 ? correct : now.correct && now.correct + Number(now.correct > index),
    });
    offerUndo(`Removed choice ${LETTERS[index]}.`, () => drafts.update(editStepById(ids[editing], restored)));
  }

  /** @param {number} index */
  function row(index) {
    const name = `Choice ${LETTERS[index]}`;
    const [mark, input] = /** @type {HTMLInputElement[]} */ ([
      make("input", { type: "radio", name: "right-choice", "aria-label": `${name} is right` }),
      make("textarea", { rows: 1, autocomplete: "off", placeholder: name, "aria-label": name, "data-quotes": name }),
    ]);
    mark.onchange = () => edit({ correct: index + 1 });
    input.oninput = () => edit(({ choices = [] }) => ({ choices: choices.toSpliced(index, 1, input.value) }));
    input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      if (rows[index + 1]) rows[index + 1].input.focus();
      else if (input.value.trim()) add.click();
    };
    const discard = namedButton("×", `Remove choice ${LETTERS[index]}`, () => remove(index));
    const reading = buildReading();
    const right = make("label.tick-box", {}, mark, "Right");
    const element = list.appendChild(make("div", {}, right, input, discard, reading.element));
    return { element, mark, input, discard, reading };
  }

  /** @type {(step: Step, review?: Review) => void} */
  function draw({ choices = [], correct }, review) {
    while (rows.length > choices.length) rows.pop()?.element.remove();
    while (rows.length < choices.length) rows.push(row(rows.length));
    rows.forEach(({ mark, input, discard, reading }, index) => {
      if (input.value !== choices[index]) input.value = choices[index];
      mark.checked = correct === index + 1;
      discard.disabled = choices.length <= FEWEST;
      reading.draw(review?.readings[`choices.${index}`] ?? []);
    });
    add.disabled = choices.length >= MOST;
    unmark.hidden = correct == null;
  }

  return { ...field, draw };
}
