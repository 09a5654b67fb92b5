// @ts-check
// The editor's labelled fields. Each is written to only when its value changes elsewhere, so typing is never disturbed.

import { make, setText, singleButton } from "../../../assets/scripts/dom.js";

/** @typedef {[string, string, ...unknown[]][]} Choices values and labels */

let count = 0;

/** For a button that each row has. `name` says which row's it is.
 * @type {(label: string, name: string, act: () => unknown) => HTMLButtonElement} */
export const namedButton = (label, name, act) => Object.assign(singleButton(label, act), { ariaLabel: name });

/** @type {(label: string, control: HTMLElement, help: string) => { element: HTMLElement, warn(problem?: string): void }} */
function labelled(label, control, help) {
  const id = `lesson-field-${++count}`;
  const warning = make("p", { role: "alert" });
  const notes = make("div", { id: `${id}-notes` }, help && make("p.help", {}, help), warning);
  control.id = id;
  control.setAttribute("aria-describedby", notes.id);
  return {
    element: make("div.lesson-field", {}, make("label", { for: id }, label), control, notes),
    warn(problem = "") {
      setText(warning, problem);
      control.ariaInvalid = problem ? "true" : null;
    },
  };
}

/** One label for several controls.
 * @type {(label: string, help: string, ...parts: HTMLElement[]) => ReturnType<typeof labelled>} */
export function groupField(label, help, ...parts) {
  const warning = make("p", { role: "alert" });
  const notes = [help && make("p.help", {}, help), warning];
  return {
    element: make("fieldset.lesson-field", {}, make("legend", {}, label), ...parts, ...notes),
    warn: (problem = "") => setText(warning, problem),
  };
}

/** A field does not vanish under the cursor when it is emptied, unless `atOnce`.
 * @type {(element: HTMLElement, wanted: unknown, atOnce: boolean) => void} */
export function showIf(element, wanted, atOnce) {
  element.hidden = !wanted && (atOnce || !element.matches(":focus-within"));
}

/**
 * @template [T=string]
 * @param {"input" | "textarea"} kind
 * @param {string} label
 * @param {(value: T | string) => void} change
 * @param {{ help?: string, read?: (text: string) => T | string }} options
 */
export function textField(kind, label, change, { help = "", read = (text) => text } = {}) {
  const input = /** @type {HTMLInputElement} */ (make(kind, { autocomplete: "off" }));
  /** @type {unknown} */
  let shown;
  input.oninput = () => change(shown = read(input.value));
  return {
    ...labelled(label, input, help),
    input,
    /** @param {unknown} value */
    draw(value) {
      if ((value ?? "") !== shown) input.value = String(shown = value ?? "");
    },
  };
}

/** A value that is not on offer stays in the list, so that it is seen and can be changed.
 * @type {(options: Choices, values: string[]) => Choices} */
export const including = (options, values) => [
  ...options,
  ...values.filter((value) => !options.some(([one]) => one === value)).map((
    value,
  ) => /** @type {[string, string]} */ ([value, value])),
];

/** Calls `build` only for new contents, since an open list would close.
 * @type {<T>(build: (contents: T) => void) => (contents: T) => void} */
export function whenChanged(build) {
  let built = "";
  return (contents) => built !== (built = JSON.stringify(contents)) && build(contents);
}

/**
 * @param {string} label
 * @param {(value: string) => void} change
 */
export function choiceField(label, change, help = "") {
  const select = /** @type {HTMLSelectElement} */ (make("select"));
  select.onchange = () => change(select.value);
  const list = whenChanged((/** @type {Choices} */ options) =>
    select.replaceChildren(...options.map(([value, text]) => new Option(text, value)))
  );
  return {
    ...labelled(label, select, help),
    /** @type {(options: Choices, value?: string) => void} */
    draw(options, value = "") {
      list(including(options, [value]));
      if (select.value !== value) select.value = value;
    },
  };
}

/**
 * @param {string} label
 * @param {(checked: boolean) => void} change
 */
export function tickBox(label, change) {
  const input = /** @type {HTMLInputElement} */ (make("input", { type: "checkbox" }));
  input.onchange = () => change(input.checked);
  return { element: make("label.tick-box", {}, input, label), input };
}

/** @type {(summary: string, ...parts: HTMLElement[]) => HTMLElement} */
export const fold = (summary, ...parts) => make("details", {}, make("summary", {}, summary), make("div", {}, ...parts));
