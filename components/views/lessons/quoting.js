// @ts-check
// The parts of a step's form for the values that its words quote, and for the other links that they come from.

import { around, make, ROOT, setText, singleButton } from "../../../assets/scripts/dom.js";
import { drafts } from "../../../assets/scripts/drafts/store.js";
import { retake } from "./actions.js";
import { freeName, linkIn, setComparison } from "./edits.js";
import { choiceField, textField, whenChanged } from "./fields.js";

export const readLink = (/** @type {string} */ text) => linkIn(text, location.origin + ROOT);

/** A value goes into whichever field with `data-quotes` last had the focus, or else into `words`.
 * @param {HTMLInputElement} words */
export function buildValuePicker(words) {
  let [picked, target] = ["", words];
  const place = make("p.help");
  const value = choiceField("Value", (name) => ((picked = name), drafts.set({})));
  const inserts = Object.entries({ "Insert": "", "Insert as a percentage": "%" }).map(([label, suffix]) =>
    singleButton(label, () => {
      target.setRangeText(`{{${picked}${suffix}}}`, target.selectionEnd ?? 0, target.selectionEnd ?? 0, "end");
      target.dispatchEvent(new Event("input"));
      target.focus();
    })
  );

  /** @param {HTMLInputElement} text */
  function aim(text) {
    target = text;
    const label = text.dataset.quotes;
    setText(place, `It goes in at the cursor in “${label}” as {{name}}, and is computed when the step is shown.`);
  }

  /** @param {Event} event */
  function follow(event) {
    const text = around(event, "[data-quotes]");
    if (text) aim(/** @type {HTMLInputElement} */ (text));
  }

  /** @type {(readouts: import("./fields.js").Choices | null | undefined, isNew: boolean) => void} */
  function draw(readouts, isNew) {
    if (isNew || !target.isConnected || target.closest("[hidden]")) aim(words);
    const names = readouts?.map(([name]) => name) ?? [];
    picked = [picked, "ensemble", ...names].find((name) => names.includes(name)) ?? "";
    value.draw(
      readouts?.length ? readouts : [["", readouts ? "None yet: add a link to compare" : "Computing…"]],
      picked,
    );
    for (const insert of inserts) insert.disabled = !picked;
  }

  return { elements: [value.element, make("div.tools", {}, ...inserts), place], follow, draw };
}

/** @param {import("../../../assets/scripts/core/store.js").Store} store */
export function buildComparisons(store) {
  const name = textField("input", "Name for another link", () => {}, { help: "Optional. Letters, digits and dashes." });
  const add = singleButton("Add a link to compare", () => {
    const step = drafts.state.draft.step[drafts.state.editing];
    const wanted = name.input.value.trim() || freeName(step);
    if (!/^[\w-]+$/.test(wanted)) return name.warn("Use only the letters a to z, digits and dashes.");
    if (fields.has(`compare.${wanted}`)) return name.warn(`The step already has a link named ${wanted}.`);
    name.warn();
    name.input.value = "";
    drafts.update(setComparison(wanted, step.link || "large-ensemble"));
    fields.get(`compare.${wanted}`)?.input.focus();
  });

  /** @type {Map<string, ReturnType<typeof textField>>} by the keys that problems have */
  let fields = new Map();
  const others = make("div.others");
  const list = whenChanged((/** @type {string[]} */ names) => {
    fields = new Map(names.map((one) => {
      const change = (/** @type {string} */ text) => drafts.update(setComparison(one, text));
      const field = textField("input", `Link “${one}”`, change, { read: readLink });
      const set = singleButton(`Set “${one}” on the view`, () => retake(store, one));
      const remove = singleButton(`Remove “${one}”`, () => (drafts.update(setComparison(one)), add.focus()));
      field.input.after(make("div.tools", {}, set, remove));
      return [`compare.${one}`, field];
    }));
    others.replaceChildren(...[...fields.values()].map(({ element }) => element));
  });

  /** Returns the links' fields.
   * @param {Record<string, string>} compare */
  function draw(compare) {
    list(Object.keys(compare));
    for (const one in compare) fields.get(`compare.${one}`)?.draw(compare[one]);
    return fields;
  }

  const why = make("p.help", {}, "To quote a value at other settings, add a link and set it on the view.");
  return { elements: [others, why, name.element, make("div", {}, add)], draw };
}
