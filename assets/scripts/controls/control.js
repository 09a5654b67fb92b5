// @ts-check
// One parameter's control: events become intents, and `draw` shows the store.

import { ask, commitDraft, sameControl, shownTexts } from "../core/intents.js";
import { all, around, button, make, setText, textBox } from "../dom.js";
import { withTerms } from "../glossary.js";
import { slider } from "./slider.js";
import { upTo, within } from "../core/stops.js";
import { wordsOf } from "../core/words.js";

/** @import { Control } from "../protocol.d.ts" */
/** @import { Message, State, Store } from "../core/store.js" */
/** @typedef {(state: State, typed: string, accepted: string) => void} Draw */

/** @param {string} symbol */
const withSubscripts = (symbol) => symbol.split(/_\{(.*?)\}/).map((part, k) => (k % 2 ? make("sub", {}, part) : part));

/**
 * Fills `place`. With `student` it is the short form, for one item of a list.
 * @type {(store: Store, control: Control, place: HTMLElement, student?: number) => Draw}
 */
export function buildControl(store, control, place, student) {
  const { key, name, symbol } = control;
  const whose = student === undefined ? "" : ` of student ${student + 1}`;
  const label = `${name} ${symbol.replace("_{", " ").replace("}", "")}`.trim() + whose;
  const advance = () => store.update(ask({ type: "advance", key }));
  const setTo = (/** @type {string} */ text) => /** @type {const} */ ({ type: "set", key, student, text });

  /** @type {HTMLElement & { value: string, disabled: boolean }} */
  let entry;
  if (control.kind === "switch") entry = Object.assign(button("", advance, "button.switch"), { role: "switch" });
  else if (control.kind === "choice") {
    entry = document.createElement("select");
    entry.append(...control.options.map(([value, text]) => new Option(text, value)));
    entry.onchange = () => store.update(ask(setTo(entry.value)));
  } else {
    entry = textBox();
    entry.oninput = () => store.set({ draft: setTo(entry.value) });
    entry.onblur = () => store.update(commitDraft);
    entry.onkeydown = (event) => {
      if (event.key === "Enter") store.update(commitDraft);
      if (event.key !== "Escape" || !(store.state.draft || said?.typed)) return;
      event.stopPropagation(); // it only takes back what was typed
      store.set({ draft: null, messages: store.state.messages.filter((one) => one !== said) });
    };
  }
  entry.ariaLabel = label;

  const activeSlider = { key, student };
  // A view that is being left still has its sliders on the screen.
  const take = () =>
    store.state.current && place.isConnected && store.state.activeSlider !== activeSlider &&
    store.set({ activeSlider });
  /** @param {string} wanted */
  function dragged(wanted) {
    take();
    // The other slider of a pair may have a move of its own on the way.
    const { values } = shownTexts({ ...store.state, messages: [] });
    const text = within(wanted, ...control.between.map((other) => values[other]));
    if (text === wanted || text !== values[key]) store.update(ask(setTo(text), label));
  }
  const track = control.stops.length ? slider(label, dragged, take) : null;
  const sign = make("span.symbol", {}, ...withSubscripts(symbol));
  const [message, hint] = [make("div.message"), make("p.help")];
  const named = make("span.name", {}, ...withTerms(`${name} `), sign);
  const middle = track?.element ?? (control.button && button(control.button, advance));
  place.append(whose ? sign : named, middle, entry, whose ? "" : hint, message);
  named.onclick = (event) => control.kind === "switch" && !around(event, "[data-term]") && advance();

  /** @type {Message | undefined} */
  let said;
  let shownName = name;
  const isTyping = (/** @type {State["draft"]} */ draft) => draft && sameControl(draft, setTo(""));
  return ({ current, draft, messages, gesture }, typed, accepted) => {
    const [computed, why] = current?.scene.computed[key] ?? [];
    if (computed) typed = accepted = computed.replace("∞", "inf").replace("−", "-");
    entry.disabled = Boolean(computed);
    if (track) track.element.inert = entry.disabled;
    place.hidden = Boolean(current?.scene.unused.includes(key));
    const words = wordsOf(control, current);
    setText(hint, why ? `${why}.` : words.help);
    if (words.name !== shownName) {
      shownName = words.name;
      named.replaceChildren(...withTerms(`${shownName} `), sign);
      for (const part of all("[aria-label]", place)) part.ariaLabel = label.replace(name, shownName);
    }
    all("option", entry).forEach((option, k) => setText(option, words.options[k][1]));
    if (control.kind === "switch") entry.ariaChecked = String(typed === "on");
    else if (control.kind === "choice") entry.value = accepted; // a menu never shows what was refused
    else if (entry.value !== typed) entry.value = typed === "inf" && !isTyping(draft) ? "∞" : typed;
    track?.draw(upTo(control.stops, current?.values[control.cap]), accepted);

    // A message about a whole list goes to the first student.
    const says = messages.find((one) =>
      one.typed?.student === undefined ? one.key === key && !student : sameControl(one.typed, setTo(""))
    );
    if (says === said) return;
    said = says;
    message.replaceChildren(says ? make("p", { role: "alert" }, says.text) : "");
    entry.ariaInvalid = says?.typed ? "true" : null;
    if (says) place.closest("details")?.setAttribute("open", "");
    if (says && !gesture.name) message.scrollIntoView({ block: "nearest" });
  };
}
