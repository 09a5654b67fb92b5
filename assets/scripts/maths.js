// @ts-check
// Builds an equation's MathML once, and from then on changes only its numbers.

import { all, make, makeMath, maybe, one, setText } from "./dom.js";

/** @import { Equation } from "./protocol.d.ts" */
/** @typedef {[tag: string, attributes: Record<string, string>, ...children: (Tree | string)[]]} Tree */

/** @type {WeakMap<Element, string>} what each equation was built from */
const shapes = new WeakMap();

/** @type {(tree: Tree) => MathMLElement} */
function mathElement([tag, attributes, ...children]) {
  const element = makeMath(tag, attributes);
  if (attributes["data-hue"]) element.style.setProperty("--hue", `var(--${attributes["data-hue"]})`);
  element.append(...children.map((child) => (typeof child === "string" ? child : mathElement(child))));
  return element;
}

/** The keyboard stops once at each term. A symbol whose slider is not in this view is no term.
 * @param {HTMLElement} formula */
function offerTerms(formula) {
  const met = new Set();
  for (const term of all("[data-curve], [data-slider]", formula)) {
    const { curve, slider } = term.dataset;
    if (slider && !maybe(`[data-param="${slider}"]`)) delete term.dataset.slider;
    else if (!met.has(curve ?? slider)) term.tabIndex = 0;
    met.add(curve ?? slider);
  }
  if (!maybe("[tabindex]", formula)) formula.tabIndex = 0; // it may need scrolling
}

/** @param {Equation} block */
function built({ formula, source }) {
  const pieces = make("div.formula", {}, ...formula.map((tree) => mathElement(/** @type {Tree} */ (tree))));
  offerTerms(pieces);
  return make("div.maths", {}, make("p.says"), pieces, source && make("small", {}, source));
}

/** @type {(block: Equation, old?: HTMLElement) => HTMLElement} */
export function equationBlock(block, old) {
  const shape = JSON.stringify([block.formula, block.source]);
  const element = old && shapes.get(old) === shape ? old : built(block);
  shapes.set(element, shape);
  setText(one(".says", element), block.says);
  for (const place of all("[data-value]", element)) setText(place, block.values[place.dataset.value ?? ""]);
  one(".formula", element).title = Object.entries(block.exact).map((pair) => pair.join(" = ")).join("\n");
  return element;
}
