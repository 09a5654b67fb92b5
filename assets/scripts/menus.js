// @ts-check
// Menus close as people expect them to, and the header marks the open view's chapter.

import { all, around, maybe, one, ROOT } from "./dom.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowUp: -1 };
const DOUBLE_CLICK = 250; // milliseconds

const openMenu = () => maybe("details.menu[open]");

/** The keyboard's focus would be lost with the entry that holds it. */
function close() {
  const menu = openMenu();
  if (menu?.contains(document.activeElement)) one("summary", menu).focus({ preventScroll: true });
  menu?.removeAttribute("open");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const menu = openMenu();
  if (!menu || !(event.key === "Escape" || event.key in STEPS)) return;
  event.preventDefault();
  event.stopImmediatePropagation(); // these keys also leave the projector, and move through a lesson
  if (event.key === "Escape") return close();
  const stops = all("summary, a, button", menu).filter((stop) => stop.offsetParent);
  stops.at((stops.findIndex((stop) => stop === event.target) + STEPS[event.key]) % stops.length)?.focus();
}

/** @param {import("./core/store.js").Store} store */
export function startMenus(store) {
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, (event) => around(event, "details.menu[open]") || close(), true);
  }
  addEventListener("click", (event) => {
    // A double click would close the menu that it has just opened.
    if (event.detail === 2 && around(event, ".menu[open] > summary")) event.preventDefault();
    if (!around(event, ".menu > div :is(a, button)")) return;
    close();
    // Nor may its second half land on the plot that the menu covered.
    const plot = event.detail ? around(event, ".panel")?.querySelector(".plot") : null;
    plot?.toggleAttribute("inert", true);
    setTimeout(() => plot?.removeAttribute("inert"), DOUBLE_CLICK);
  }, true);
  addEventListener("keydown", onKey, true);

  store.subscribe(({ page }, before) => {
    if (!page || page === before.page) return;
    const name = page.view?.name ?? "";
    for (const link of all(".chapters a")) {
      link.ariaCurrent = link.dataset.views?.split(" ").includes(name) ? "true" : null;
    }
    for (const link of all(".contents a")) {
      link.ariaCurrent = link.getAttribute("href")?.split("?")[0] === ROOT + name ? "page" : null;
    }
    const current = maybe(".views [aria-current]");
    current?.parentElement?.scrollTo(current.offsetLeft + current.offsetWidth - 0.85 * innerWidth, 0);
  });
}
