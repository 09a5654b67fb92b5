// @ts-check
// A question's choices or box. It is no form, since a sandboxed frame may not submit one.

import { judged, numberIn } from "../core/answers.js";
import { afterIntents } from "../core/intents.js";
import { isProjected, marked, markOf, pictureOf } from "../core/steps.js";
import { all, button, make, one, setText, textBox } from "../dom.js";
import { LONGEST } from "./sheet.js";
import { answers, PROBLEMS } from "./store.js";

/** @import { Exercise, StepQuestion } from "../protocol.d.ts" */
/** @import { Mark } from "../core/steps.js" */
/** @import { Store } from "../core/store.js" */
/** @import { Answer } from "./store.js" */
/** @typedef {(answer?: Omit<Answer, "picture">) => Promise<void>} Give */
/** @typedef {(answer: Answer | undefined, mark: Mark) => keyof VERDICTS} Draw */

const SHORT_CHOICE = 11; // characters, with which two share a line on the projector
const VERDICTS = {
  "": "",
  right: "Right.",
  wrong: "Not quite.",
  high: "That is too high. Try again.",
  low: "That is too low. Try again.",
  percent: "If you mean a percentage, add the % sign.",
  "no percent": "Write the number without the % sign.",
  "no number": "That is not a number. Write it like 0.25, 25% or 1/4.",
  full: `The box is full: it takes ${LONGEST.text.toLocaleString("en")} characters.`,
};

/** Fills `place`, and returns what draws it.
 * @type {(store: Store, question: StepQuestion, exercise: Exercise | null, place: HTMLElement) => () => void} */
export function buildQuestion(store, { kind, index, correct }, exercise, place) {
  const { page } = store.state;
  let gifts = 0;

  /** @type {Give} */
  async function give(answer) {
    const gift = ++gifts;
    const record = () => answers.give(index, answer && { ...answer, picture: pictureOf(store.state) });
    record();
    store.update(marked({ answered: Boolean(answer), checked: false }));
    // The picture is that of the sliders, even if the plot has yet to follow them.
    if (store.state.queue.length && (await afterIntents(store)).page === page && gift === gifts) record();
  }

  const row = one(".entry", place);
  const drawEntry = kind === "choice"
    ? choices(row, correct, give)
    : kind === "text"
    ? freeText(row, give)
    : numberBox(row, store, exercise, give);
  const [verdict, recorded, problem] = [".verdict", ".recorded", ".storage"].map((part) => one(part, place));

  return () => {
    const [mark, stored, projected] = [markOf(store.state), answers.state.given[index], isProjected(store.state)];
    // A class must not see what was chosen in a rehearsal.
    const answer = projected && !mark.answered ? undefined : stored;
    const found = drawEntry(answer, mark);
    verdict.role = found === "no number" || found === "full" ? "alert" : "status";
    setText(verdict, VERDICTS[found]);
    const isStored = !["denied", "full"].includes(answers.state.problem);
    setText(
      recorded,
      answer ? `✓ Recorded${isStored ? "" : ", until you reload"}` : stored ? "Earlier answer hidden" : "",
    );
    setText(problem, projected ? "" : PROBLEMS[answers.state.problem]);
  };
}

/** @type {(place: HTMLElement, correct: number | null, give: Give) => Draw} */
function choices(place, correct, give) {
  const labels = all("label", place);
  place.classList.toggle("short", labels.every((label) => one(".formatted", label).textContent.length <= SHORT_CHOICE));
  const radios = labels.map((label, k) => {
    const radio = Object.assign(document.createElement("input"), { type: "radio", name: "choice" });
    radio.onchange = () => give({ text: "", choice: k + 1 });
    label.prepend(radio);
    return radio;
  });
  // A clicker may send arrows or Space, which a radio button with the focus would take for another choice.
  let pointed = false;
  place.onpointerdown = () => (pointed = true);
  place.onkeydown = () => void (pointed = false);
  place.onclick = ({ target }) => {
    if (!pointed || !(target instanceof HTMLInputElement)) return;
    pointed = false;
    place.focus({ preventScroll: true });
  };
  return (answer, { revealed }) => {
    labels.forEach((label, k) => {
      radios[k].checked = answer?.choice === k + 1;
      const verdict = !revealed || !correct ? "" : correct === k + 1 ? "right" : radios[k].checked ? "wrong" : "";
      label.dataset.verdict = verdict;
      const sign = one(".sign", label);
      setText(sign, { right: "✓", wrong: "✗", "": "" }[verdict]);
      sign.ariaLabel = verdict ? `the ${verdict} answer` : null;
      sign.hidden = !verdict;
    });
    return revealed && correct && answer ? (answer.choice === correct ? "right" : "wrong") : "";
  };
}

/** Spaces alone are no answer, but they stay in the box while the student types.
 * @type {(box: HTMLInputElement | HTMLTextAreaElement, give: Give) => (answer?: Answer) => void} */
function recording(box, give) {
  box.oninput = () => give(box.value.trim() ? { text: box.value } : undefined);
  return (answer) => {
    if (answer ? box.value !== answer.text : box.value.trim()) box.value = answer?.text ?? "";
  };
}

/** @type {(place: HTMLElement, give: Give) => Draw} */
function freeText(place, give) {
  const box = Object.assign(document.createElement("textarea"), { rows: 3, maxLength: LONGEST.text });
  Object.assign(box, { ariaLabel: "Your answer", placeholder: "Your answer" });
  const drawBox = recording(box, give);
  place.append(box);
  return (answer) => {
    drawBox(answer);
    return box.value.length >= LONGEST.text ? "full" : "";
  };
}

/** @type {(place: HTMLElement, store: Store, exercise: Exercise | null, give: Give) => Draw} */
function numberBox(place, store, exercise, give) {
  const box = Object.assign(textBox(), { maxLength: LONGEST.number });
  const drawBox = recording(box, give);
  const show = button("Show the answer", () => store.update(marked({ revealed: true })), "button.quiet");

  function check() {
    const text = box.value;
    if (text.trim()) give({ text }); // with the picture as it is now
    const isRight = exercise !== null && judged(text, exercise) === "right";
    store.update(marked({ checked: true, revealed: markOf(store.state).revealed || isRight }));
  }

  box.onkeydown = ({ key }) => void (key === "Enter" && check());
  place.append(make("label", {}, "Your answer ", box), ...exercise ? [button("Check", check)] : []);
  if (store.state.page?.lesson?.reveals) place.append(show);

  /** @type {Draw} */
  function draw(answer, { checked, revealed }) {
    drawBox(answer);
    show.hidden = revealed;
    // While it is typed, "1/" or "−" may yet become a number.
    const endings = !checked && box === document.activeElement ? ["", "1"] : [""];
    const isUnreadable = (answer || checked) && endings.every((end) => Number.isNaN(numberIn(box.value + end)));
    box.ariaInvalid = isUnreadable ? "true" : null;
    return isUnreadable ? "no number" : checked && exercise ? judged(box.value, exercise) : "";
  }
  box.onblur = () => box.isConnected && store.state.page && store.update(marked({}));
  return draw;
}
