// @ts-check
// The tools under a plot whose points can be edited, with a hint, Undo and the edits' messages.

import { EDITS } from "../core/intents.js";
import { button, counted, make, setText } from "../dom.js";

/** @import { State } from "../core/store.js" */
/** @typedef {{ name: string, hint: string, action: "add" | "move" | "flip" | "remove", label?: 0 | 1 }} Tool */

/** The first is in use when the view opens.
 * @type {(noun: string, labelled: boolean) => Tool[]} */
export function toolsFor(noun, labelled) {
  const click = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  /** @type {Tool[]} */
  const [move, remove] = [
    { name: "Move", hint: `Drag a ${noun}.`, action: "move" },
    { name: "Remove", hint: `${click} a ${noun} to remove it.`, action: "remove" },
  ];
  if (!labelled) return [move, { name: "Add", hint: `${click} to add a ${noun}.`, action: "add" }, remove];
  /** @type {(label: 0 | 1) => Tool} */
  const add = (label) => (
    { name: `Add ${label}`, hint: `${click} to add a ${noun} with label ${label}.`, action: "add", label }
  );
  /** @type {Tool} */
  const flip = { name: "Flip", hint: `${click} a ${noun} to flip its label.`, action: "flip" };
  return [flip, add(0), add(1), move, remove];
}

/** @param {Tool[]} tools
 * @param {{ choose(tool: Tool): void, undo(): void, clear(): void }} on */
export function buildToolbar(tools, on) {
  const choices = tools.map((tool) => button(tool.name, () => on.choose(tool)));
  choices.forEach((choice, k) => (choice.dataset.label = String(tools[k].label ?? "")));
  const [undo, clear] = [button("Undo", on.undo, "button.quiet"), button("Clear my edits", on.clear, "button.quiet")];
  undo.title = "Ctrl+Z, or ⌘Z";
  const [hint, message] = [make("p.hint"), make("div.message")];
  const element = make(
    "div.point-tools",
    { role: "group", "aria-label": "Edit the data", "data-param": EDITS },
    make("div.tools", {}, ...choices),
    hint,
    make("div.history", {}, undo, clear),
    message,
  );

  /** @type {(state: State, inUse: Tool, canUndo: boolean) => void} */
  function draw(state, inUse, canUndo) {
    const count = (state.current?.values[EDITS] ?? "").split(",").filter(Boolean).length;
    const pending = state.queue.some(({ type }) => type === "edit-point");
    choices.forEach((choice, k) => (choice.ariaPressed = String(tools[k] === inUse)));
    // A button that became `disabled` would drop the keyboard's focus.
    undo.ariaDisabled = String(!(count || pending || canUndo));
    clear.ariaDisabled = String(!(count || pending));
    setText(hint, count ? `${inUse.hint} ${counted(count, "edit")}.` : inUse.hint);
    const text = state.messages.find(({ key }) => key === EDITS)?.text ?? "";
    if (message.textContent !== text) message.replaceChildren(text && make("p", { role: "alert" }, text));
  }
  return { element, draw };
}
