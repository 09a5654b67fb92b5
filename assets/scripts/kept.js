// @ts-check
// The line that shows which settings came along from the last view, with buttons to drop them.

import { drop, dropAll, stillKept } from "./core/carrying.js";
import { commitDraft } from "./core/intents.js";
import { button, make, maybe, one } from "./dom.js";

/** @import { Kept } from "./protocol.d.ts" */
/** @import { Store, Transition } from "./core/store.js" */

/** @param {Store} store */
export function startKept(store) {
  /** @type {Kept[]} */
  let shown = [];

  /** @type {(label: string, transition: Transition, kind: string) => HTMLElement} */
  function dropButton(label, transition, kind) {
    // The next button moves under the pointer, and must not catch the rest of a double click.
    return button(label, ({ detail }) => detail < 2 && store.update((now) => transition(commitDraft(now))), kind);
  }

  /** @param {Kept[]} kept */
  function contents(kept) {
    if (!kept.length) return [make("span", {}, "Nothing from your last view is in use now.")];
    const each = kept.map((one) =>
      Object.assign(dropButton(one.label, drop(one), "button"), { ariaLabel: `Drop ${one.label}` })
    );
    // A long list scrolls, so its length is stated.
    const all = kept.length > 3 ? `Drop all ${kept.length}` : "Drop all";
    return [
      make("span", {}, "Kept from your last view:"),
      make("div", {}, ...each),
      dropButton(kept.length > 1 ? all : "Drop it", dropAll, "button.drop-all"),
    ];
  }

  store.subscribe((now, before) => {
    if (now.page !== before.page) shown = [];
    const kept = stillKept(now);
    // Once shown, the line keeps its height, so that nothing moves under a drag.
    if (now.pressing || (kept.length === shown.length && kept.every((one, k) => one === shown[k]))) return;
    shown = kept;
    const line = one(".kept");
    const hadFocus = line.contains(document.activeElement);
    line.hidden = false;
    line.replaceChildren(...contents(kept));
    if (hadFocus) (maybe("button", line) ?? one("h1")).focus({ preventScroll: true });
  });
}
