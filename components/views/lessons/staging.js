// @ts-check
// The folded parts of a step's form: what the step shows and does, and its links.

import { make, ROOT } from "../../../assets/scripts/dom.js";
import { drafts } from "../../../assets/scripts/drafts/store.js";
import { freeName, linkIn, numberIn, setComparison } from "./edits.js";
import { choiceField, fold, including, singleButton, textField, tickBox, whenChanged } from "./fields.js";

/** @import { DraftStep } from "../../../assets/scripts/protocol.d.ts" */
/** @import { Choices } from "./fields.js" */
/** @import { FormPart } from "./form.js" */

const openStep = () => drafts.state.draft.step[drafts.state.editing];
const read = (/** @type {string} */ text) => linkIn(text, location.origin + ROOT);

/** @type {(edit: (keys: DraftStep) => void) => FormPart} */
export function stagingPart(edit) {
  const panel = choiceField("Plot to show large", (panel) => edit({ panel }));
  const minutes = textField("input", "Minutes", (minutes) => edit({ minutes }), {
    read: (text) => numberIn(text) || "",
  });
  const controls = choiceField("Controls to show", (some) => edit({ controls: some ? [] : null }));
  const play = tickBox("Play the training before the next step", (on) => edit({ action: on ? "play" : "" }));
  const tickBoxes = make("div.tick-boxes", { role: "group", "aria-label": "The step’s controls" });

  /** @type {Map<string, ReturnType<typeof tickBox>>} */
  let boxes = new Map();
  const offer = whenChanged((/** @type {Choices} */ options) => {
    boxes = new Map(options.map(([key, label]) => [
      key,
      tickBox(label, (on) => {
        const others = (openStep().controls ?? []).filter((one) => one !== key);
        edit({ controls: on ? [...others, key] : others });
      }),
    ]));
    tickBoxes.replaceChildren(...[...boxes.values()].map(({ element }) => element));
  });

  const top = make("div.pair", {}, panel.element, minutes.element);
  return {
    elements: [fold("Plot, controls and timing", top, controls.element, tickBoxes, play.element)],
    fields: () => ({ panel, minutes, controls }),
    draw(step, review) {
      panel.draw([["", "The view’s main plot"], ...review?.panels ?? []], step.panel);
      minutes.draw(step.minutes || "");
      controls.draw([["", "All of them"], ["some", "Only those that I tick"]], step.controls ? "some" : "");
      offer(including(review?.controls ?? [], step.controls ?? []));
      tickBoxes.hidden = !step.controls;
      for (const [key, { input }] of boxes) input.checked = Boolean(step.controls?.includes(key));
      play.element.hidden = !review?.plays && !step.action;
      play.input.checked = Boolean(step.action);
    },
  };
}

/** @type {(edit: (keys: DraftStep) => void, retake: (other: string) => void) => FormPart} */
export function linksPart(edit, retake) {
  const link = textField("input", "Link", (link) => edit({ link }), {
    help: "The view and its settings. You can paste an address of this site.",
    read,
  });
  const name = textField("input", "Name for another link", () => {}, { help: "Optional. Letters, digits and dashes." });
  const add = singleButton("Add a link to compare", () => {
    const wanted = name.input.value.trim() || freeName(openStep());
    if (!/^[\w-]+$/.test(wanted)) return name.warn("Use only the letters a to z, digits and dashes.");
    if (others.has(wanted)) return name.warn(`The step already has a link named ${wanted}.`);
    name.warn();
    name.input.value = "";
    drafts.update(setComparison(wanted, openStep().link ?? ""));
    others.get(wanted)?.input.focus();
  });

  /** @type {Map<string, ReturnType<typeof textField>>} */
  let others = new Map();
  const otherLinks = make("div.others");
  const list = whenChanged((/** @type {string[]} */ names) => {
    others = new Map(names.map((one) => {
      const field = textField("input", `Link “${one}”`, (text) => drafts.update(setComparison(one, text)), { read });
      const remove = singleButton(`Remove “${one}”`, () => (drafts.update(setComparison(one)), add.focus()));
      field.input.after(make("div.tools", {}, singleButton(`Set “${one}” on the view`, () => retake(one)), remove));
      return [one, field];
    }));
    otherLinks.replaceChildren(...[...others.values()].map(({ element }) => element));
  });

  const why = make("p.help", {}, "To quote a value at other settings, add a link and set it on the view.");
  return {
    elements: [
      fold("Its link, and others to compare", link.element, otherLinks, why, name.element, make("div", {}, add)),
    ],
    fields: () => ({ link, ...Object.fromEntries([...others].map(([one, field]) => [`compare.${one}`, field])) }),
    draw({ link: text, compare = {} }) {
      link.draw(text);
      list(Object.keys(compare));
      for (const [one, field] of others) field.draw(compare[one]);
    },
  };
}
