// @ts-check
// The draft's steps, a row each, with buttons to open, move, preview and remove them.

import { make, setText, singleButton } from "../../../assets/scripts/dom.js";
import { hideBanner } from "../../../assets/scripts/drafts/banner.js";
import { addStep, drafts } from "../../../assets/scripts/drafts/store.js";
import { offerUndo, preview } from "./actions.js";
import { moveStep, onStep, problemsIn, removeStep, restoreStep, reviewOf, toggleStep } from "./edits.js";
import { buildForm } from "./form.js";
import { kindOf } from "./kinds.js";

/** @import { Editor } from "../../../assets/scripts/drafts/store.js" */

const IN_ROW = { none: "", prediction: "prediction", choice: "multiple choice", number: "exercise", text: "free text" };

/** @param {import("../../../assets/scripts/core/store.js").Store} store */
export function buildSteps(store) {
  const list = make("ol.draft-steps");
  const form = buildForm(store);
  const bringBack = singleButton("", restore);
  const addSlide = singleButton("Add a slide", () => {
    drafts.update(addStep({ title: "New slide", markdown: true }));
    form.title.focus();
    form.title.select();
  });
  /** @type {ReturnType<typeof row>[]} */
  const rows = [];
  /** @type {string[]} */
  let ids = []; // of the steps that the rows show, which may lag behind another tab

  function restore() {
    const [last] = drafts.state.removed;
    hideBanner();
    drafts.update(restoreStep);
    if (last) rows.at(Math.min(last.index, rows.length - 1))?.toggle.focus();
  }

  /** @param {number} index */
  function remove(index) {
    const before = drafts.state.removed[0];
    drafts.update(onStep(ids[index], removeStep));
    if (![undefined, before].includes(drafts.state.removed[0])) offerUndo(`Removed step ${index + 1}.`, restore);
  }

  /** A row belongs to a place, not to a step.
   * @param {number} index */
  function row(index) {
    /** @type {(label: string, name: string, act: () => unknown) => HTMLButtonElement} */
    const tool = (label, name, act) => Object.assign(singleButton(label, act), { ariaLabel: name, title: name });
    const [title, detail, problems] = [make("b"), make("span.help"), make("p.warning")];
    const toggle = singleButton("", () => {
      drafts.update(onStep(ids[index], toggleStep));
      toggle.scrollIntoView({ block: "nearest" });
    }, "button.toggle");
    toggle.append(title, detail);
    const step = `step ${index + 1}`;
    const moves = /** @type {const} */ ([["↑", "up", -1], ["↓", "down", 1]]).map(([arrow, way, by], k) =>
      tool(arrow, `Move ${step} ${way}`, () => {
        const id = ids[index];
        drafts.update(onStep(id, (from) => moveStep(from, from + by)));
        rows[ids.indexOf(id)]?.moves[k].focus();
      })
    );
    const tools = make(
      "div.tools",
      {},
      ...moves,
      tool("Preview", `Preview from ${step}`, () => preview(store, index)),
      tool("Remove", `Remove ${step}`, () => remove(index)),
    );
    const element = list.appendChild(make("li", {}, make("div.head", {}, toggle, tools), problems));
    return { element, toggle, title, detail, problems, moves };
  }

  /** @type {(editor: Editor, before: Editor) => void} */
  function draw(editor, before) {
    const { draft, editing, removed } = editor;
    const focused = document.activeElement;
    ids = editor.ids;
    while (rows.length > draft.step.length) rows.pop()?.element.remove();
    while (rows.length < draft.step.length) rows.push(row(rows.length));
    const found = problemsIn(editor, draft);
    draft.step.forEach((step, index) => {
      const { toggle, title, detail, problems, moves } = rows[index];
      const view = step.link ? reviewOf(editor, step)?.view : "Slide";
      const kind = IN_ROW[kindOf(step) ?? "none"];
      setText(title, `${index + 1}. ${step.title ?? ""}`);
      // The open step's review lags behind the typing.
      if (view !== undefined || index !== editing) {
        setText(detail, [view, kind, step.says || step.asks].filter(Boolean).join(" · "));
      }
      const own = found.filter((problem) => problem.index === index && index !== editing);
      setText(problems, own.map(({ text }) => text).join(" "));
      toggle.ariaExpanded = String(index === editing);
      moves.forEach((move, k) => (move.ariaDisabled = String(!rows[index + 2 * k - 1])));
    });
    const place = rows[editing]?.element;
    if (!place) form.element.remove();
    else if (form.element.parentElement !== place) place.append(form.element);
    if (place) form.draw(editor, ids[editing] !== before.ids[before.editing]);
    // A form that moves loses the focus.
    if (focused instanceof HTMLElement && form.element.contains(focused)) focused.focus({ preventScroll: true });
    bringBack.hidden = !removed.length;
    setText(bringBack, `Bring back the step “${removed[0]?.step.title ?? ""}”`);
  }

  return { list, tools: [addSlide, bringBack], draw };
}
