// The address bar follows the settings, and links and history lead to views.

import { ROOT, all, onAction, one } from "./dom.js";
import { on, openAddress, session, settled } from "./session.js";

const GESTURE_GAP = 1000; // a slider that rests this long starts a new history entry
const WRITE_GAP = 350; // Safari refuses more than about three history writes a second

let last = { source: null, time: 0 };
let newEntry = false;
let pointerDown = false;
let timer = null;

export const addressOf = (link) => `${ROOT}${session.view.name}${link ? "?" : ""}${link}`;
const here = () => location.pathname + location.search;

function write() {
  clearTimeout(timer);
  timer = null;
  if (!session.view) return;
  const address = addressOf(session.state.link);
  if (address === here()) return;
  try {
    history[newEntry ? "pushState" : "replaceState"](null, "", address);
    newEntry = false;
  } catch {
    timer = setTimeout(write, 2 * WRITE_GAP);
  }
}

on("change", () => {
  const { source } = session;
  const continues = source && source === last.source;
  if (!continues || (!pointerDown && source !== "play" && Date.now() - last.time > GESTURE_GAP)) {
    if (timer) write();
    newEntry = true;
  }
  last = { source, time: Date.now() };
});

on("state", () => {
  if (settled() && !pointerDown && session.source !== "play") write();
  else timer ??= setTimeout(write, WRITE_GAP);
});

addEventListener("pointerdown", () => ((pointerDown = true), (last.source = null)), true);
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => ((pointerDown = false), timer && write()), true);
}

export function go(address) {
  if (timer) write();
  const target = new URL(address, location.href);
  const { mode } = document.documentElement.dataset;
  if (mode && !target.searchParams.has("mode")) target.searchParams.set("mode", mode);
  history[target.href === location.href ? "replaceState" : "pushState"](null, "", target);
  openAddress("link");
}

addEventListener("popstate", () => openAddress("history"));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || link.target || link.hasAttribute("download")) return;
  if (link.origin !== location.origin || !link.pathname.startsWith(ROOT)) return;
  event.preventDefault();
  go(link.href);
});

on("open", (arrival) => {
  newEntry = false;
  last.source = null;
  document.documentElement.dataset.mode = session.state?.values.mode ?? "";
  one('[data-action="menu"]').setAttribute("aria-expanded", false);
  for (const link of all("nav a")) {
    link.ariaCurrent = link.pathname === ROOT + session.view?.name ? "page" : null;
  }
  if (arrival === "link") scrollTo(0, 0);
  if (arrival !== "load") one("h1").focus({ preventScroll: true });
});

export function withMode(mode) {
  const target = new URL(addressOf(session.state.link), location.href);
  target.searchParams.set("mode", mode);
  return target;
}

onAction("mode", (button) => go(withMode(button.dataset.mode)));
onAction("skip", () => one("h1").focus());
onAction("menu", (button) => (button.ariaExpanded = button.ariaExpanded !== "true"));

addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || one("dialog[open]")) return;
  one("details.menu[open]")?.removeAttribute("open");
  one('[data-action="menu"]').ariaExpanded = false;
  if (session.view && session.state.values.mode === "present") go(withMode(""));
});
