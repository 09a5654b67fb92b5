// @ts-check
// The header's menus: one is open at a time, and the view on the screen is marked.

import { all, around, maybe, onAction, one, ROOT } from "./dom.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

/** @param {import("./core/store.js").Store} store */
export function startMenus(store) {
  const buttons = all('[data-action="menu"]');
  const menuOf = (/** @type {HTMLElement | null} */ button) => button?.getAttribute("aria-controls") ?? "";
  const show = (/** @type {string} */ menu) => menu === store.state.menu || store.set({ menu });

  // A double click on a toggle would undo itself.
  onAction("menu", (button, { detail }) => {
    show(detail !== 2 && store.state.menu === menuOf(button) ? "" : menuOf(button));
  });
  document.addEventListener("click", (event) => around(event, "nav a") && show(""));
  document.addEventListener("pointerdown", (event) => around(event, 'nav, [data-action="menu"]') || show(""), true);
  document.addEventListener("focusin", (event) => {
    const { menu } = store.state;
    if (menu && !around(event, `#${menu}, [aria-controls="${menu}"]`)) show("");
  });
  // Each layout has its own buttons, so a menu of the other one could not be closed.
  matchMedia("(max-width: 999px)").addEventListener("change", () => show(""));

  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && store.state.menu) {
      one(`[aria-controls="${store.state.menu}"]`).focus();
      show("");
    }
    const menu = around(event, "header.site") && (store.state.menu || menuOf(around(event, "[aria-controls]")));
    if (!menu || !(event.key in STEPS)) return;
    event.preventDefault();
    show(menu);
    const stops = [one(`[aria-controls="${menu}"]`), ...all(`#${menu} a`)];
    stops.at((stops.findIndex((stop) => stop === event.target) + STEPS[event.key]) % stops.length)?.focus();
  });

  store.subscribe(({ menu, page }, before) => {
    if (menu !== before.menu) buttons.forEach((button) => (button.ariaExpanded = String(menuOf(button) === menu)));
    if (!page || page === before.page) return;
    for (const link of all("nav a")) {
      link.ariaCurrent = link.getAttribute("href")?.split("?")[0] === ROOT + page.view?.name ? "page" : null;
    }
    for (const chapter of all("nav .chapter")) {
      one("button", chapter).ariaCurrent = maybe("a[aria-current]", chapter) ? "true" : null;
    }
  });
}
