// @ts-check
// The one popover that defines a `[data-term]`, by pointer, touch or keyboard.

import { all, around, make, maybe } from "./dom.js";
import { readGlossary, withTerms } from "./glossary.js";

const REST = 350; // ms; a pointer that only crosses a term on its way to a slider opens nothing
const LINGER = 250; // ms, for the pointer to get from the term to the popover
const GAP = 8; // pixels from the term, and from the edge of the screen

/** @param {import("./glossary.js").Term} term */
const content = ({ name, symbol, meaning, also }) => [
  make("p", {}, make("b", {}, name), " ", make("span.symbol", {}, symbol)),
  make("p", {}, meaning),
  also && make("p.quiet", {}, `Also called: ${also}.`),
];

/** Above the term where there is room, so that it does not hide what is read or dragged next.
 * A story has its buttons above, so there it goes below.
 * @type {(popover: HTMLElement, term: HTMLElement) => void} */
function place(popover, term) {
  const [at, { width, height }] = [term.getBoundingClientRect(), popover.getBoundingClientRect()];
  const { clientWidth, clientHeight } = document.documentElement;
  const within = (/** @type {number} */ wanted, /** @type {number} */ room) =>
    `${Math.max(GAP, Math.min(wanted, room - GAP))}px`;
  const above = at.top - GAP - height;
  popover.style.left = within(at.left, clientWidth - width);
  const goesAbove = above >= GAP && !(term.closest(".story") && innerWidth >= 900);
  popover.style.top = within(goesAbove ? above : at.bottom + GAP, clientHeight - height);
}

/** The paragraphs that came with the page. Live text is marked as it is drawn. */
function markParagraphs() {
  for (const section of all(".below section, .lesson")) {
    const seen = new Set();
    for (const paragraph of all(":scope > p, .folded > p, .words > p", section)) {
      const texts = [...paragraph.childNodes].filter((node) => node instanceof Text);
      for (const text of texts) text.replaceWith(...withTerms(text.data, seen));
    }
  }
}

/** @param {import("./core/store.js").Store} store */
export function startDefinitions(store) {
  const terms = readGlossary();
  const popover = document.body.appendChild(make("div", { id: "definition", hidden: "", role: "tooltip" }));
  /** @type {{ term: HTMLElement, by: "hover" | "focus" | "press" } | null} */
  let shown = null;
  let timer = 0;

  function close() {
    clearTimeout(timer);
    if (!shown) return;
    shown.term.removeAttribute("aria-describedby");
    popover.hidden = true;
    shown = null;
  }

  /** @type {(term: HTMLElement, by: "hover" | "focus" | "press") => void} */
  function open(term, by) {
    const entry = terms.find(({ name }) => name.toLowerCase() === term.dataset.term);
    if (!entry || !term.isConnected) return;
    close();
    shown = { term, by };
    term.setAttribute("aria-describedby", popover.id);
    popover.replaceChildren(...content(entry));
    popover.hidden = false;
    place(popover, term);
  }

  addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch" || event.buttons) return;
    clearTimeout(timer);
    const term = around(event, "[data-term]");
    if (term && term !== shown?.term) timer = setTimeout(open, REST, term, "hover");
    else if (!term && shown?.by === "hover" && !around(event, "#definition")) timer = setTimeout(close, LINGER);
  });
  addEventListener("pointerdown", (event) => around(event, "[data-term], #definition") || close(), true);
  addEventListener("click", (event) => {
    const term = around(event, "[data-term]");
    if (!term) return;
    event.preventDefault(); // in a label, it would also work the control
    if (term === shown?.term && shown.by === "press" && event.detail < 2) close();
    else open(term, "press");
  });
  addEventListener("focusin", (event) => {
    const term = around(event, "[data-term]:focus-visible");
    if (term) open(term, "focus");
    // Without a `relatedTarget` the focused term was redrawn away, and the reader may still be reading.
    else if (event.relatedTarget && !around(event, "[data-term]")) close();
  });
  addEventListener("keydown", (event) => {
    const term = around(event, "[data-term]");
    if (event.key === "Escape" && shown) {
      event.stopPropagation(); // only the next Escape leaves projector mode
      close();
    } else if (term && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault();
      term.click();
    }
  }, true);

  function follow() {
    if (!shown?.term.isConnected) return;
    const { top, bottom } = shown.term.getBoundingClientRect();
    bottom < 0 || top > innerHeight ? close() : place(popover, shown.term);
  }
  addEventListener("scroll", follow, true);
  addEventListener("resize", follow);

  store.subscribe(({ page }, before) => {
    if (page === before.page) return;
    close();
    if (!page) return;
    markParagraphs();
    maybe(".sentence")?.setAttribute("aria-atomic", "true"); // it changes in pieces, but is read out whole
  });
}
