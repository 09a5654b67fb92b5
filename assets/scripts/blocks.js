// Builds the live text of `components/model/blocks.py`.

import { ROOT, all, make } from "./dom.js";

const withSubscripts = (formula) =>
  formula.split(/_\{(.*?)\}/).map((part, index) => (index % 2 ? make("sub", {}, part) : part));

export function tableBlock({ caption, header, rows }) {
  const content = (cell) => (typeof cell === "string" ? cell : build(cell));
  const row = ([first, ...rest]) =>
    make("tr", {}, make("th", { scope: "row" }, content(first)), ...rest.map((cell) => make("td", {}, content(cell))));
  const head = make("tr", {}, ...header.map((text) => make("th", { scope: "col" }, text)));
  const table = make("table", {}, make("caption", {}, caption), make("thead", {}, head), make("tbody", {}, ...rows.map(row)));
  return make("div.table", { tabindex: 0, role: "group", "aria-label": caption }, table);
}

// Each takes a block and the element that it replaces. A view's own script may add to these.
export const builders = {
  text: ({ text, tone }) => make(`p.${tone}`, {}, text),
  items: ({ lines }) => make("ul", {}, ...lines.map((line) => make("li", {}, line))),
  equation: ({ formula, source }) =>
    make("p.equation", {}, make("span", {}, ...withSubscripts(formula)), make("small", {}, source)),
  code: ({ text, label }) => make("pre", { tabindex: 0, role: "group", "aria-label": label }, make("code", {}, text)),
  readouts: ({ rows }) =>
    make("dl.readouts", {}, ...rows.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)])),
  table: tableBlock,
  button: ({ label, intent }) =>
    make("button", { type: "button", "data-action": "intent", "data-intent": JSON.stringify(intent) }, label),
  link: ({ label, address }) => make("a.onward", { href: ROOT + address }, label),
};

const build = (block, old) => builders[block.type](block, old);
const FOCUSABLE = "a, button, [tabindex]";

// Blocks that did not change stay as they are, and keyboard focus keeps its place.
export function showBlocks(slot, blocks) {
  if (slot.blocks === blocks) return;
  const before = slot.blocks ?? [];
  const focused = all(FOCUSABLE, slot).indexOf(document.activeElement);
  slot.blocks = blocks;
  blocks.forEach((block, index) => {
    if (JSON.stringify(block) === JSON.stringify(before[index])) return;
    const old = slot.children[index];
    const built = build(block, old);
    if (!old) slot.append(built);
    else if (built !== old) old.replaceWith(built);
  });
  while (slot.children.length > blocks.length) slot.lastChild.remove();
  if (focused >= 0) all(FOCUSABLE, slot)[focused]?.focus({ preventScroll: true });
}
