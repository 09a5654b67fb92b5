// @ts-check
// Marks the glossary's terms in running text. `definitions.js` opens them.

import { make, one, setText } from "./dom.js";

/** @typedef {{ name: string, symbol: string, meaning: string, also: string, words: string[] }} Term */

/** @type {Map<string, string>} */
const termOfWord = new Map();
/** @type {RegExp} */
let pattern;

/** It comes with the layout, and is read before any text is drawn. */
export function readGlossary() {
  /** @type {Term[]} */
  const terms = JSON.parse(one("[data-terms]").dataset.terms ?? "");
  for (const { name, words } of terms) for (const word of words) termOfWord.set(word, name.toLowerCase());
  const longestFirst = [...termOfWord.keys()].sort((a, b) => b.length - a.length).join("|");
  // A quotation is matched whole and left alone: a user's column “weight” is not our term.
  pattern = new RegExp(`“[^”]*”|\\b(${longestFirst})s?\\b`, "gi");
  return terms;
}

/** Plain text and terms in turn, starting and ending with plain text. Only a term's first occurrence is marked,
 * and paragraphs that share `seen` mark it once.
 * @type {(text: string, seen?: Set<string>) => Node[]} */
export function withTerms(text, seen = new Set()) {
  const nodes = [];
  let end = 0;
  for (const { 0: written, 1: word, index } of text.matchAll(pattern)) {
    const term = termOfWord.get(word?.toLowerCase());
    if (!term || seen.has(term)) continue;
    seen.add(term);
    // A span, since a real button could not break across lines.
    const marked = make("span", { "data-term": term, role: "button", tabindex: 0 }, written);
    nodes.push(new Text(text.slice(end, index)), marked);
    end = index + written.length;
  }
  return [...nodes, new Text(text.slice(end))];
}

/** @type {(node: Node | null) => string | undefined} */
const termOf = (node) => (node instanceof HTMLElement ? node.dataset.term : undefined);

/** Like `setText`, for text that changes under the reader: keyboard focus keeps its place.
 * @type {(element: HTMLElement | null, text: string) => void} */
export function setTextWithTerms(element, text) {
  if (!element || element.textContent === text) return;
  const [nodes, old] = [withTerms(text), [...element.childNodes]];
  // During a drag it is mostly the numbers that change.
  if (old.length === nodes.length && nodes.every((node, k) => termOf(node) === termOf(old[k]))) {
    return nodes.forEach((node, k) => setText(old[k], node.textContent ?? ""));
  }
  keepingFocus(element, () => element.replaceChildren(...nodes));
}

/** If `redraw` removes the focused term, focus goes to the same term, or else to `element`.
 * @type {(element: HTMLElement, redraw: () => void) => void} */
export function keepingFocus(element, redraw) {
  const focused = element.contains(document.activeElement) && termOf(document.activeElement);
  redraw();
  if (!focused || element.contains(document.activeElement)) return;
  element.tabIndex = -1;
  /** @type {HTMLElement} */ (element.querySelector(`[data-term="${focused}"]`) ?? element)
    .focus({ preventScroll: true });
}
