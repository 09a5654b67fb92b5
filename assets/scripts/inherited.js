// @ts-check
// The line that shows which settings came along from the last view, with buttons to drop them.

import { drop, dropAll, stillInherited } from "./core/remembered.js";
import { commitDraft } from "./core/intents.js";
import { make, maybe, one, singleButton } from "./dom.js";

/** @import { InheritedSetting } from "./protocol.d.ts" */
/** @import { Store, Transition } from "./core/store.js" */

/** @param {Store} store */
export function startInherited(store) {
  /** @type {InheritedSetting[]} */
  let shown = [];

  /** @type {(label: string, transition: Transition, kind: string) => HTMLElement} */
  const dropButton = (label, transition, kind) =>
    singleButton(label, () => store.update((now) => transition(commitDraft(now))), kind);

  /** @param {InheritedSetting[]} inherited */
  function contents(inherited) {
    if (!inherited.length) return [make("span", {}, "Nothing from your last view is in use now.")];
    const each = inherited.map((one) =>
      Object.assign(dropButton(one.label, drop(one), "button"), { ariaLabel: `Drop ${one.label}` })
    );
    // A long list scrolls, so its length is stated.
    const all = inherited.length > 3 ? `Drop all ${inherited.length}` : "Drop all";
    return [
      make("span", {}, "Kept from your last view:"),
      make("div", {}, ...each),
      dropButton(inherited.length > 1 ? all : "Drop it", dropAll, "button.drop-all"),
    ];
  }

  store.subscribe((now, before) => {
    if (now.page !== before.page) shown = [];
    const inherited = stillInherited(now);
    // Once shown, the line keeps its height, so that nothing moves under a drag.
    if (now.pressing || (inherited.length === shown.length && inherited.every((one, k) => one === shown[k]))) return;
    shown = inherited;
    const line = one(".inherited");
    const hadFocus = line.contains(document.activeElement);
    line.hidden = false;
    line.replaceChildren(...contents(inherited));
    if (hadFocus) (maybe("button", line) ?? one("h1")).focus({ preventScroll: true });
  });
}
