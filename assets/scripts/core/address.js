// @ts-check
// The address bar follows the settings, and links and history lead to views.

import { all, around, isModified, maybe, onAction, one, ROOT } from "../dom.js";
import { amended } from "./remembered.js";
import { afterIntents, commitDraft, settled } from "./intents.js";
import { untilNextWrite, withWrite, WRITE_GAP } from "./pacing.js";
import { isAsWritten, without } from "./steps.js";
import { EMPTY } from "./store.js";

/** @import { Arrival, State, Store } from "./store.js" */

const GESTURE_GAP = 1000; // a slider that rests this long starts a new history entry
const IN_LINK = "link"; // the name of a lesson that comes after the #
const FRAMED = globalThis.top !== globalThis.self;

/** The full address of the open view, less some keys.
 * @type {(state: State, keys?: string[]) => URL} */
function addressOf({ page, current }, keys = []) {
  const address = new URL(page?.view ? `${ROOT}${page.view.name}` : location.href, location.href);
  if (current) address.search = without(current.link, keys);
  if (current?.values.lesson === IN_LINK && !keys.includes("lesson")) address.hash = location.hash;
  return address;
}

/** The address for others, who get the ordinary page. A step at its own settings has a short one.
 * @type {(state: State) => URL} */
export function sharedAddress(state) {
  const [address, step] = [addressOf(state, ["mode", "hide"]), state.page?.lesson];
  if (!step || !isAsWritten(state)) return address;
  return new URL(ROOT + step.addresses[step.number - 1] + address.hash, address);
}

/** A picture, which is a view's name and query, as a link that works anywhere.
 * @param {string} picture */
export const pictureAddress = (picture) => new URL(ROOT + picture, location.href).href;

/** The same in a step of the open lesson, so that what the step hides stays hidden.
 * @type {(picture: string, step: string) => string} */
export const pictureInStep = (picture, step) =>
  ROOT + picture + (picture.includes("?") ? step.replace("?", "&") : step) + location.hash;

/** A link with `data-without` leads to the open view at its latest settings, less those keys.
 * @type {(link: HTMLElement, state: State) => URL} */
const targetOf = ({ dataset }, state) => addressOf(state, dataset.without?.split(" "));

/** Show whatever the address bar names.
 * @type {(store: Store, arrival: Arrival) => void} */
export function openAddress(store, arrival) {
  const opening = { path: location.pathname.slice(ROOT.length), query: location.search, hash: location.hash, arrival };
  store.update(({ scriptStates, notices, marks, remembered, amendments }) => (
    { ...EMPTY, scriptStates, notices, marks, opening, remembered: amended(remembered, amendments) }
  ));
}

let entry = history.state ?? 0; // the number of the open one in the history, to tell Back from Forward

/** @type {number[]} */
let writes = [];

/** Whether the browser took it. Past their limits, some browsers throw and others do nothing.
 * @type {(address: URL, isNew: boolean) => boolean} */
function record(address, isNew) {
  if (address.href === location.href) return true;
  // A frame shares its host's history, where Back should leave the host's page.
  const adds = isNew && !FRAMED && document.documentElement.dataset.mode !== "embed";
  writes = withWrite(writes, Date.now());
  try {
    if (adds) history.pushState(entry + 1, "", address);
    else history.replaceState(entry, "", address);
  } catch {
    return false;
  }
  entry = history.state ?? 0;
  return address.href === location.href;
}

let departures = 0;

/** The page that is left keeps its last settings in the history.
 * @type {(store: Store, to: (state: State) => URL, arrival?: Arrival) => Promise<void>} */
async function leave(store, to, arrival = "link") {
  const departure = ++departures;
  store.update(commitDraft);
  if (store.state.playing) store.set({ playing: false });
  const state = store.state.queue.length ? await afterIntents(store) : store.state;
  if (departure !== departures) return; // a later click, or Back, came while this one waited
  const target = to(state);
  if (state.current) record(addressOf(state), false);
  if (record(target, true)) openAddress(store, arrival);
  else location[FRAMED ? "replace" : "assign"](target);
}

/** Follow a link within the site, in the same mode.
 * @type {(store: Store, address: string, label?: string, arrival?: Arrival) => Promise<void>} */
export function go(store, address, label, arrival) {
  return leave(store, ({ current }) => {
    // A view's link may have been made for older settings than those that the user has just asked for.
    const links = Object.values(current?.scene.blocks ?? {}).flat().filter((block) => block.type === "link");
    const latest = links.find((link) => link.label === label);
    const target = new URL(latest ? ROOT + latest.address : address, location.href);
    const { mode } = document.documentElement.dataset;
    if (mode && !target.searchParams.has("mode")) target.searchParams.set("mode", mode);
    const hide = current?.values.hide;
    if (hide && !target.searchParams.has("hide")) target.searchParams.set("hide", hide);
    if (target.searchParams.get("lesson") === IN_LINK) target.hash ||= location.hash;
    return target;
  }, arrival);
}

/** @param {Store} store */
export function startAddress(store) {
  writeHistory(store);
  const whenOpen = (/** @type {() => void} */ act) => store.until(({ opening }) => !opening).then(act);

  /** @param {string} mode */
  const setMode = (mode) =>
    leave(store, (state) => {
      const address = addressOf(state, ["mode"]);
      if (mode) address.search += `${address.search && "&"}mode=${mode}`;
      return address;
    });

  document.addEventListener("click", (event) => {
    const link = around(event, "a[href]:not([target], [download])");
    if (!(link instanceof HTMLAnchorElement) || isModified(event)) return;
    if (!link.href.startsWith(location.origin + ROOT)) return;
    event.preventDefault();
    if (link.dataset.without) return void whenOpen(() => leave(store, (state) => targetOf(link, state)));
    // The menu's link to the view that is open starts it afresh.
    const inherits = "inherits" in link.dataset && link.pathname !== ROOT + store.state.page?.view?.name;
    go(store, link.href, link.text, inherits ? "inherit" : "link");
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || maybe("dialog[open]")) return;
    if (store.state.current?.values.mode === "present") setMode("");
  });
  onAction("mode", ({ dataset }) => setMode(dataset.mode ?? ""));
  onAction("skip", () => one("h1").focus());

  store.subscribe((now, before) => {
    if (!now.current || now.current === before.current) return;
    for (const link of all("a[data-without]")) link.setAttribute("href", targetOf(link, now).href);
  });
  store.subscribe(({ page, current }, before) => {
    if (!page || page === before.page) return;
    document.title = `${page.title} · Ensemble Lab`;
    document.documentElement.dataset.mode = current?.values.mode ?? "";
    if (page.arrival === "link" || page.arrival === "inherit") scrollTo(0, 0);
    if (page.arrival !== "load" && !maybe(".menu[open]")) one("h1").focus({ preventScroll: true });
  });
}

/** Each gesture, such as a whole drag, is one step back.
 * @param {Store} store */
function writeHistory(store) {
  let [newEntry, pointerDown, lastName, lastTime, timer] = [false, false, "", 0, 0];

  function write() {
    clearTimeout(timer);
    timer = 0;
    const address = addressOf(store.state);
    if (address.href === location.href) return;
    const wait = untilNextWrite(writes, Date.now());
    if (!wait && record(address, newEntry)) newEntry = false;
    else timer = setTimeout(write, wait || 2 * WRITE_GAP);
  }

  addEventListener("popstate", ({ state }) => {
    // A change that has no entry yet is all that Back should undo.
    if (newEntry && !settled(store.state) && (state ?? 0) === entry - 1) history.forward();
    [entry, newEntry] = [state ?? 0, false];
    departures++;
    openAddress(store, "history");
  });
  addEventListener("pointerdown", () => ([pointerDown, lastName] = [true, ""]), true);
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => ((pointerDown = false), timer && write()), true);
  }
  store.subscribe((now, before) => {
    const { name } = now.gesture;
    if (now.page !== before.page) [newEntry, lastName] = [false, ""];
    else if (now.gesture !== before.gesture) {
      const rested = !pointerDown && !now.playing && Date.now() - lastTime > GESTURE_GAP;
      if (!name || name !== lastName || rested) {
        if (timer) write();
        newEntry = true;
      }
      [lastName, lastTime] = [name, Date.now()];
    }
    if (now.current === before.current) return;
    if (settled(now) && !pointerDown && !now.playing) write();
    else timer ||= setTimeout(write, WRITE_GAP);
  });
}
