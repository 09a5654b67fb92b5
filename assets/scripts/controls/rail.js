// @ts-check
// Builds a view's controls when it opens, and keeps them and its buttons in step with the store.

import { ask, EDITS, shownTexts } from "../core/intents.js";
import { all, around, button, make, maybe, onAction, one, setText } from "../dom.js";
import { wordsOf } from "../core/words.js";
import { buildControl } from "./control.js";
import { numberOf } from "../core/stops.js";

/** @import { Control, SetValue } from "../protocol.d.ts" */
/** @import { State, Store } from "../core/store.js" */
/** @typedef {ReturnType<typeof shownTexts>} Texts */
/** @typedef {(state: State, typed: Texts, accepted: Texts) => void} Draw */

const DOUBLE_CLICK = 500;

/** @param {Store} store */
export function startRail(store) {
  /** @type {Draw[]} */
  let parts = [];
  let unfolded = ""; // the view whose More was open when it was left
  onAction("intent", ({ dataset, ariaPressed }, { detail }) => {
    // A double click on a toggle would undo itself.
    if (detail < 2 || ariaPressed === null) store.update(ask(JSON.parse(dataset.intent ?? "")));
  });

  const press = (/** @type {Event} */ event) => around(event, "button, a, summary") && store.set({ pressing: true });
  addEventListener("pointerdown", press, true);
  for (const end of ["pointerup", "pointercancel", "dragstart", "contextmenu"]) {
    addEventListener(end, () => store.state.pressing && setTimeout(() => store.set({ pressing: false })), true);
  }

  store.subscribe((now, before) => {
    if (before.page && !now.page) unfolded = maybe("details.more[open]") ? before.page.view?.name ?? "" : "";
    if (now.page !== before.page && now.page?.view?.name === unfolded) maybe("details.more")?.setAttribute("open", "");
    if (now.page !== before.page) parts = now.page?.view ? build(store, now.page.view.controls) : [];
    const fields = /** @type {const} */ (["current", "queue", "draft", "messages", "pressing"]);
    if (!now.current || now.pressing || fields.every((field) => now[field] === before[field])) return;
    // What is typed may be no number at all, and a slider cannot follow that.
    const fits = (/** @type {SetValue} */ { key, text }) =>
      now.page?.view?.controls[key]?.kind === "choice" || !Number.isNaN(numberOf(text));
    const moves = now.queue.filter((intent) => intent.type !== "set" || fits(intent));
    const [typed, accepted] = [shownTexts(now), shownTexts({ ...now, queue: moves, draft: null, messages: [] })];
    parts.forEach((draw) => draw(now, typed, accepted));
    drawButtons(now, before);
  });
}

/** @type {(store: Store, controls: Record<string, Control>) => Draw[]} */
function build(store, controls) {
  const parts = all(".rail [data-param]").map((place) => {
    const key = place.dataset.param ?? "";
    const draw = buildControl(store, controls[key], place);
    return /** @type {Draw} */ ((state, typed, accepted) => draw(state, typed.values[key], accepted.values[key]));
  });
  maybe(".rail > .control:has(.slider)")?.classList.add("first");
  const cardLists = all(".students").map((container, k) => {
    const lists = (container.dataset.keys ?? "").split(" ").map((key) => controls[key]);
    return studentCards(store, container, lists, k ? null : controls.K);
  });
  return [...parts, ...cardLists];
}

/** With `size`, students can also be added and removed here.
 * @type {(store: Store, container: HTMLElement, lists: Control[], size: Control | null) => Draw} */
function studentCards(store, container, lists, size) {
  const add = button("Add student", () => store.update(ask({ type: "advance", key: size?.key ?? "" })));
  const legend = make("p.help");
  container.append(make("div.entry", {}, legend, size ? add : ""));

  /** @param {number} student */
  function card(student) {
    const remove = button("Remove", ({ detail }) => {
      if (detail > 1) return;
      store.update(ask({ type: "remove-student", student }));
      // The next card moves under the pointer, and must not catch the rest of a double click.
      if (detail) one(".rail").animate({ pointerEvents: ["none", "none"] }, DOUBLE_CLICK);
    }, "button.quiet");
    remove.ariaLabel = `Remove student ${student + 1}`;
    const rows = lists.map(({ key }) => make("div.control.compact", { "data-param": key }));
    const heading = make("legend", {}, `Student ${student + 1}`);
    const element = make("fieldset.student", {}, heading, size ? remove : "", ...rows);
    container.append(element);
    return { element, remove, draws: lists.map((list, k) => buildControl(store, list, rows[k], student)) };
  }

  /** @type {ReturnType<typeof card>[]} */
  const cards = [];
  return (state, typed, accepted) => {
    const names = lists.map((list) => `${list.symbol}: ${wordsOf(list, state.current).name.toLowerCase()}`);
    setText(legend, `${names.join("; ")}.`);
    const count = typed.students.length;
    const losesFocus = cards.slice(count).some(({ remove }) => remove === document.activeElement);
    while (cards.length > count) cards.pop()?.element.remove();
    if (losesFocus) (count > 1 ? cards[count - 1].remove : add).focus({ preventScroll: true });
    while (cards.length < count) cards.push(card(cards.length));
    add.disabled = String(count) === size?.stops.at(-1);
    cards.forEach(({ remove, draws }, k) => {
      remove.disabled = count === 1;
      lists.forEach(({ key }, row) => draws[row](state, typed.students[k][key], accepted.students[k][key]));
    });
  };
}

/** @type {(now: State, before: State) => void} */
function drawButtons({ page, current, messages }, before) {
  if (!current || (current === before.current && !before.pressing)) return;
  for (const toggle of all("button[data-key]")) {
    toggle.ariaPressed = String(!["", "off"].includes(current.values[toggle.dataset.key ?? ""]));
  }
  one(".view").classList.toggle("pinned", Boolean(current.values.pin));
  for (const preset of all("[data-preset]")) preset.ariaPressed = String(preset.dataset.preset === current.preset);
  const withoutControl = messages.filter(({ key }) =>
    key === EDITS ? !page?.view?.controls[key] : !maybe(`[data-param="${CSS.escape(key)}"]`)
  );
  one(".page-messages").replaceChildren(...withoutControl.map(({ text }) => make("p", { role: "alert" }, text)));
}
