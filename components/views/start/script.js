// @ts-check
// A story told beside the plot: its heading, the ways to move through it, and the slider of each step.

import { builders } from "../../../assets/scripts/blocks.js";
import { directionOf } from "../../../assets/scripts/clicker.js";
import { ask } from "../../../assets/scripts/core/intents.js";
import { all, around, make, maybe, one, ROOT, setText } from "../../../assets/scripts/dom.js";

/** @import { Narration } from "../../../assets/scripts/protocol.d.ts" */

/** @type {(command: string, label: string, kind?: string, attributes?: Record<string, unknown>) => HTMLElement} */
function commandButton(command, label, kind = "button", attributes = {}) {
  const intent = JSON.stringify({ type: "run", command });
  return make(kind, { type: "button", "data-action": "intent", "data-intent": intent, ...attributes }, label);
}

/** Built once, so that the buttons keep their place and the keyboard's focus from step to step.
 * @param {Narration} narration */
function build({ titles, onward }) {
  const dots = titles.map((title, k) =>
    commandButton(`story-${k + 1}`, "", "button.dot", { title, "aria-label": `Step ${k + 1}: ${title}` })
  );
  return make(
    "div.narration",
    {},
    commandButton("story-1", "Read the story", "button.read"),
    make(
      "div.moves",
      {},
      commandButton("back", "‹ Back", "button.back"),
      commandButton("skip", "Skip to the sliders", "button.quiet.to-sliders"),
      commandButton("next", "", "button.primary.next"),
      make("a.primary.hand-over", { href: ROOT + onward }, "Go on ›"),
    ),
    make("div.dots", { role: "group", "aria-label": "Steps of the story" }, ...dots),
    make("h2", { "aria-live": "polite" }),
  );
}

/** @type {(narration: Narration, old?: Element) => HTMLElement} */
function narrationBlock(narration, old) {
  const { step, titles, controls, side } = narration;
  const block = old instanceof HTMLElement && old.matches(".narration") ? old : build(narration);
  const hadFocus = block.contains(document.activeElement);
  const last = step === titles.length;
  const shown = { read: !step, moves: step, dots: step, back: step > 1, next: !last, "hand-over": last };
  for (const [name, visible] of Object.entries(shown)) one(`.${name}`, block).hidden = !visible;
  setText(one(".next", block), step === 1 ? "Show me why ›" : "Next ›");
  setText(one("h2", block), titles[step - 1] ?? "");
  one("h2", block).hidden = !step;
  all(".dot", block).forEach((dot, k) => (dot.ariaCurrent = k + 1 === step ? "step" : null));

  const view = one(".view");
  view.classList.toggle("narrated", step > 0);
  view.classList.toggle("opening", step === 1);
  view.classList.toggle("ending", last);
  view.classList.toggle("without-side", !side);
  view.classList.toggle("without-edits", step > 0 && !controls.includes("edits"));
  for (const control of all(".rail [data-param]")) {
    control.classList.toggle("featured", controls.includes(control.dataset.param ?? ""));
  }
  if (hadFocus && document.activeElement?.closest("[hidden]")) {
    one(!step ? ".read" : last ? ".hand-over" : ".next", block).focus({ preventScroll: true });
  }
  return block;
}

/** @param {import("../../../assets/scripts/core/store.js").Store} store */
export function start(store) {
  Object.assign(builders, { narration: narrationBlock });
  addEventListener("keydown", (event) => {
    const [direction, { page, current, queue }] = [directionOf(event), store.state];
    if (!direction || !current || page?.lesson || !maybe(".narrated")) return;
    // Off the projector, the other keys scroll the page.
    const projected = current.values.mode === "present";
    const free = event.target === document.body || around(event, "h1, .narration");
    if (!projected && !(free && event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    event.stopPropagation();
    const handOver = projected && direction === "next" && !queue.length && maybe(".hand-over:not([hidden])");
    if (handOver) handOver.click();
    else store.update(ask({ type: "run", command: direction === "next" ? "next" : "back" }));
  }, true);
}
