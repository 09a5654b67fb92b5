// @ts-check
// Small DOM helpers. Text only ever enters the page as text nodes.

export const ROOT = document.documentElement.dataset.root ?? "/";

/** @type {(selector: string, within?: ParentNode) => HTMLElement | null} */
export const maybe = (selector, within = document) => within.querySelector(selector);

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
export function one(selector, within = document) {
  const found = maybe(selector, within);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** The event's target, or its nearest ancestor, that matches.
 * @type {(event: Event, selector: string) => HTMLElement | null} */
export const around = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** make("p.quiet", { title: "…" }, "some text", child)
 * @type {(kind: string, attributes?: Record<string, unknown>, ...children: (Node | string)[]) => HTMLElement} */
export function make(kind, attributes = {}, ...children) {
  const [name, ...classes] = kind.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]) => MathMLElement} */
export function makeMath(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {(label: string, onclick: (event: MouseEvent) => void, kind?: string) => HTMLButtonElement} */
export const button = (label, onclick, kind = "button") =>
  Object.assign(/** @type {HTMLButtonElement} */ (make(kind, { type: "button" }, label)), { onclick });

/** A button that rows may move under, so it ignores the rest of a double click.
 * @type {(label: string, act: () => unknown, kind?: string) => HTMLButtonElement} */
export const singleButton = (label, act, kind) => button(label, ({ detail }) => detail < 2 && act(), kind);

export const textBox = () =>
  Object.assign(document.createElement("input"), { type: "text", autocomplete: "off", spellcheck: false });

/** Whether a click or a key comes with Alt, Ctrl, ⌘ or Shift, and so belongs to the browser.
 * @param {MouseEvent | KeyboardEvent} event */
export const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

/** @type {(element: Node | null, text: string) => void} */
export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {Set<string | undefined>} */
export const handledActions = new Set();

/** Handles clicks on every button with this `data-action`, now or in a later view.
 * @type {(name: string, handler: (button: HTMLElement, event: MouseEvent) => void) => void} */
export function onAction(name, handler) {
  handledActions.add(name);
  document.addEventListener("click", (event) => {
    const pressed = around(event, `[data-action="${name}"]`);
    if (pressed) handler(pressed, event);
  });
}

/** @type {(content: Blob | string, filename: string) => void} */
export function save(content, filename) {
  const address = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  make("a", { href: address, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}
