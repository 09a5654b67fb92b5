// @ts-check
// Marks the glossary's terms in running text. `definitions.js` opens them.

import { make, setText } from "./dom.js";
import { TERMS } from "./terms.js";

/** @typedef {{ text: string, term?: string }} Piece */

const TERM_OF = new Map(TERMS.flatMap(({ name, spellings }) => spellings.map((word) => [word, name.toLowerCase()])));
const LONGEST_FIRST = [...TERM_OF.keys()].sort((a, b) => b.length - a.length).join("|");
// A quotation is matched whole and left alone: a user's column “weight” is not our term.
const PATTERN = new RegExp(`“[^”]*”|\\b(${LONGEST_FIRST})s?\\b`, "gi");

/** Plain text and terms in turn, starting and ending with plain text. Terms in `seen` stay plain; new ones join it.
 * @type {(text: string, seen?: Set<string>) => Piece[]} */
export function piecesOf(text, seen = new Set()) {
  const pieces = [];
  let end = 0;
  for (const { 0: written, 1: word, index } of text.matchAll(PATTERN)) {
    const term = TERM_OF.get(word?.toLowerCase());
    if (!term || seen.has(term)) continue;
    seen.add(term);
    pieces.push({ text: text.slice(end, index) }, { text: written, term });
    end = index + written.length;
  }
  return [...pieces, { text: text.slice(end) }];
}

/** A span, since a real button could not break across lines.
 * @type {(piece: Piece) => Node} */
const nodeOf = ({ text, term }) =>
  term ? make("span", { "data-term": term, role: "button", tabindex: 0 }, text) : new Text(text);

/** `text` as nodes, with the first occurrence of each term marked. Paragraphs that share `seen` mark a term once.
 * @type {(text: string, seen?: Set<string>) => Node[]} */
export const withTerms = (text, seen) => piecesOf(text, seen).map(nodeOf);

/** @type {(node: Node | null) => string | undefined} */
const termOf = (node) => (node instanceof HTMLElement ? node.dataset.term : undefined);

/** Like `setText`, for text that changes under the reader: keyboard focus keeps its place.
 * @type {(element: HTMLElement | null, text: string) => void} */
export function setTextWithTerms(element, text) {
  if (!element || element.textContent === text) return;
  const [pieces, old] = [piecesOf(text), [...element.childNodes]];
  // During a drag it is mostly the numbers that change.
  if (old.length === pieces.length && pieces.every(({ term }, k) => term === termOf(old[k]))) {
    return pieces.forEach((piece, k) => setText(old[k], piece.text));
  }
  keepingFocus(element, () => element.replaceChildren(...pieces.map(nodeOf)));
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
