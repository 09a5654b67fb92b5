// @ts-check
// Shows one topic at a time, leads a link to the part that it names, and Back to the link that was left.

import { all, around, maybe, onAction, one } from "./dom.js";

const LINKS = "main a[href]";
const OWN_MOVES = ["wheel", "pointerdown", "keydown"];

/** @param {HTMLElement} topic */
function showTopic(topic) {
  const buttons = all('[data-action="topic"]');
  all(".topic").forEach((other, k) => {
    other.hidden = other !== topic;
    buttons[k].ariaExpanded = String(other === topic);
  });
  topic.dispatchEvent(new Event("toggle")); // as a fold does, so that its plots are drawn
}

/** Opens whatever hides it.
 * @param {HTMLElement} part */
function reveal(part) {
  const section = part.closest(".topic, .folded");
  if (section instanceof HTMLDetailsElement) section.open = true;
  else if (section instanceof HTMLElement) showTopic(section);
}

/** Words and plots arrive after the page and move it, so `place` is repeated until the reader moves on.
 * @type {(place: () => void) => () => void} */
function hold(place) {
  const [sizes, listening] = [new ResizeObserver(place), new AbortController()];
  const release = () => (sizes.disconnect(), listening.abort());
  sizes.observe(one(".view"));
  for (const type of OWN_MOVES) addEventListener(type, release, { capture: true, signal: listening.signal });
  return release;
}

/** A panel or a slot, whose name follows the # of a link.
 * @param {string} name */
function goToPart(name) {
  const part = maybe(`main :is([data-panel="${CSS.escape(name)}"], [data-slot="${CSS.escape(name)}"])`);
  if (!part) return;
  reveal(part);
  part.tabIndex = -1;
  part.focus({ preventScroll: true });
  return hold(() => part.scrollIntoView());
}

/** @param {{ link: number, top: number }} place */
const returnTo = ({ link, top }) =>
  hold(() => {
    const left = all(LINKS).at(link);
    left?.focus({ preventScroll: true });
    if (left) scrollBy(0, left.getBoundingClientRect().top - top);
  });

/** @param {import("./core/store.js").Store} store */
export function startSections(store) {
  /** By entry of the history, the link by which it was left.
   * @type {Map<number, { link: number, top: number }>} */
  const places = new Map();
  /** @type {{ link: number, top: number } | null} */
  let clicked = null;
  /** By view, its folds and topics that were open when it was left.
   * @type {Map<string, number[]>} */
  const opened = new Map();
  /** @type {(() => void) | undefined} */
  let release;
  let lastView = "";

  onAction("topic", (button) => {
    showTopic(all(".topic")[all('[data-action="topic"]').indexOf(button)]);
    // From the foot of the window, nothing would seem to happen.
    if (button.getBoundingClientRect().top > innerHeight / 2) button.parentElement?.scrollIntoView();
  });
  addEventListener("click", (event) => {
    const link = around(event, LINKS);
    clicked = link && { link: all(LINKS).indexOf(link), top: link.getBoundingClientRect().top };
  }, true);

  store.subscribe(({ page, opening }, before) => {
    if (page === before.page) return;
    release?.();
    const sections = all(".topic, .folded");
    if (!page) {
      lastView = before.page?.view?.name ?? "";
      opened.set(
        lastView,
        sections.flatMap((section, k) => (section.matches("[open], .topic:not([hidden])") ? k : [])),
      );
      if (opening?.arrival === "history") return;
      if (clicked) places.set(history.state - 1, clicked);
      else places.delete(history.state - 1);
      clicked = null;
    } else if (page.arrival === "history") {
      const [name, place] = [page.view?.name ?? "", places.get(history.state ?? 0)];
      sections.filter((_, k) => opened.get(name)?.includes(k)).forEach(reveal);
      if (place && name !== lastView) release = returnTo(place);
    } else release = goToPart(before.opening?.hash.slice(1) ?? "");
  });
}
