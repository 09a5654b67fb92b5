// @ts-check
// An exercise's answer box. It is no form, since a sandboxed frame may not submit one.

import { judged } from "./core/answers.js";
import { marked, markOf } from "./core/steps.js";
import { button, make, setText, textBox } from "./dom.js";

const VERDICTS = {
  right: "Right.",
  high: "That is too high. Try again.",
  low: "That is too low. Try again.",
  percent: "If you mean a percentage, add the % sign.",
  "no number": "That is not a number. Write it like 0.25, 25% or 1/4.",
};

/** Fills `place`, and returns what draws it.
 * @param {import("./core/store.js").Store} store
 * @param {import("./protocol.d.ts").Exercise} exercise
 * @param {HTMLElement} place */
export function buildExercise(store, exercise, place) {
  const box = textBox();
  const show = button("Show the answer", () => store.update(marked({ revealed: true })), "button.quiet");
  const verdict = make("p.verdict", { "aria-live": "polite" });

  function check() {
    const { typed, revealed } = markOf(store.state);
    store.update(marked({ checked: true, revealed: revealed || judged(typed, exercise) === "right" }));
  }

  box.oninput = () => store.update(marked({ typed: box.value, checked: false }));
  box.onkeydown = ({ key }) => void (key === "Enter" && check());
  place.replaceChildren(make("label", {}, "Your answer ", box), button("Check", check), show, verdict);

  return (/** @type {import("./core/steps.js").Mark} */ { typed, checked, revealed }) => {
    const found = checked ? judged(typed, exercise) : null;
    if (box.value !== typed) box.value = typed;
    box.ariaInvalid = found === "no number" ? "true" : null;
    verdict.role = found === "no number" ? "alert" : "status";
    setText(verdict, found ? VERDICTS[found] : "");
    show.hidden = revealed;
  };
}
