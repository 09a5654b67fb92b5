// @ts-check
// The editor's one message at the foot of the window. Unlike a notice, it has buttons.

import { button, make, maybe, one } from "../dom.js";

export const hideBanner = () => maybe(".notices .banner")?.remove();

/** @type {(role: "status" | "alert", text: string, ...offers: HTMLElement[]) => void} */
export function showBanner(role, text, ...offers) {
  const close = Object.assign(button("×", hideBanner, "button.quiet"), { ariaLabel: "Close this message" });
  hideBanner();
  one(".notices").append(make("p.banner", {}, make("span", { role }, text), ...offers, close));
}
