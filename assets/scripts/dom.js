// Small DOM helpers. Text only ever enters the page as text nodes.

export const ROOT = document.documentElement.dataset.root;

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

// make("p.quiet", {title: "…"}, "some text", child)
export function make(kind, attributes = {}, ...children) {
  const [name, ...classes] = kind.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

// Resolves once React has rendered something that matches.
export function appeared(selector) {
  return new Promise((resolve) => {
    const look = () => {
      if (!one(selector)) return;
      observer.disconnect();
      resolve(one(selector));
    };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { childList: true, subtree: true });
    look();
  });
}

export const setProps = (id, props) => window.dash_clientside.set_props(id, props);

// Lets a Dash clientside callback call `handler` as lab.<name>.
export function onCallback(name, handler) {
  window.dash_clientside ??= {};
  (window.dash_clientside.lab ??= {})[name] = (...values) => void handler(...values);
}

const actions = new Map();
export const onAction = (name, handler) => actions.set(name, handler);
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) actions.get(button.dataset.action)?.(button);
});

export function save(content, filename) {
  const address = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  make("a", { href: address, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}

// A banner for the state of the connection; an empty text takes it away.
export function notice(topic, text, role = "alert") {
  const shown = one(`.notices [data-topic="${topic}"]`);
  if (!text) shown?.remove();
  else if (shown) setText(shown, text);
  else one(".notices").append(make("p", { role, "data-topic": topic }, text));
}
