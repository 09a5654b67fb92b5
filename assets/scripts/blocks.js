// @ts-check
// Builds the live text of `components/framework/blocks.py`.

import { copyFrom } from "./clipboard.js";
import { all, button, make, ROOT } from "./dom.js";
import { withTerms } from "./glossary.js";
import { relight } from "./lighting.js";
import { equationBlock } from "./maths.js";

/** @import { Code, Link, Readouts, Scene, Table } from "./protocol.d.ts" */
/** @typedef {Scene["blocks"][string][number]} Block */
/** @typedef {{ [T in Block["type"]]?: (block: Extract<Block, { type: T }>, old?: HTMLElement) => HTMLElement }} Builders */

const FOCUSABLE = "a, button, [tabindex]";

/** @type {WeakMap<HTMLElement, Block[]>} by slot */
const shown = new WeakMap();

/** @param {Omit<Table, "type">} table */
export function tableBlock({ caption, header, rows }) {
  const content = (/** @type {string | Link} */ cell) => (typeof cell === "string" ? cell : build(cell));
  const head = make("tr", {}, ...header.map((text) => make("th", { scope: "col" }, text)));
  const body = rows.map(([first, ...rest]) =>
    make("tr", {}, make("th", { scope: "row" }, content(first)), ...rest.map((cell) => make("td", {}, content(cell))))
  );
  const table = make("table", {}, make("caption", {}, caption), make("thead", {}, head), make("tbody", {}, ...body));
  return make("div.table", { tabindex: 0, role: "group", "aria-label": caption }, table);
}

/** @param {Readouts} readouts */
function readoutsBlock({ rows, curves, exact }) {
  const lines = rows.map(([name, value]) =>
    make(
      "div",
      name in curves ? { "data-curve": curves[name] } : {},
      make("dt", {}, name),
      make("dd", name in exact ? { title: exact[name] } : {}, value),
    )
  );
  return make("dl.readouts", {}, ...lines);
}

/** @param {Code} block */
function codeBlock({ text, label }) {
  const code = make("code", {}, text);
  const outcome = make("span", { role: "status" });
  const copy = button("Copy code", async () => (outcome.textContent = await copyFrom(code)));
  const listing = make("pre", { tabindex: 0, role: "group", "aria-label": label }, code);
  return make("div.listing", {}, copy, outcome, listing);
}

/** Each takes a block and the element that it replaces. A view's own script may add to these.
 * @type {Builders} */
export const builders = {
  text: ({ text, tone }) => make(`p.${tone}`, {}, ...withTerms(text)),
  items: ({ lines }) => make("ul", {}, ...lines.map((line) => make("li", {}, line))),
  equation: equationBlock,
  code: codeBlock,
  readouts: readoutsBlock,
  table: tableBlock,
  button: ({ label, intent }) =>
    make("button", { type: "button", "data-action": "intent", "data-intent": JSON.stringify(intent) }, label),
  link: ({ label, address }) => make("a.onward", { href: ROOT + address }, label),
};

/** @type {(block: Block, old?: HTMLElement) => HTMLElement} */
const build = (block, old) => /** @type {typeof build} */ (builders[block.type])(block, old);

/** Blocks that did not change stay as they are, and keyboard focus keeps its place.
 * @type {(slot: HTMLElement, blocks: Block[]) => void} */
export function showBlocks(slot, blocks) {
  const before = shown.get(slot) ?? [];
  if (before === blocks) return;
  const focused = all(FOCUSABLE, slot).findIndex((element) => element === document.activeElement);
  shown.set(slot, blocks);
  blocks.forEach((block, index) => {
    if (JSON.stringify(block) === JSON.stringify(before[index])) return;
    const old = /** @type {HTMLElement | undefined} */ (slot.children[index]);
    const built = build(block, old);
    if (!old) slot.append(built);
    else if (built !== old) old.replaceWith(built);
  });
  while (slot.children.length > blocks.length) slot.lastChild?.remove();
  if (focused >= 0) all(FOCUSABLE, slot)[focused]?.focus({ preventScroll: true });
  relight(slot);
}

/** The name and all the digits of each rounded number in the page's readouts and equations. */
export function exactValues() {
  const blocks = all("[data-slot]").flatMap((slot) => shown.get(slot) ?? []);
  return [...new Map(blocks.flatMap((block) => ("exact" in block ? Object.entries(block.exact) : [])))];
}
