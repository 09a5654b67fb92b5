// @ts-check
// Stands in for `core/address.js`. A file's only addresses are its steps, such as #step=3&mode=present.

import { afterIntents } from "../core/intents.js";
import { EMPTY } from "../core/store.js";
import { around, isModified, maybe, onAction, one } from "../dom.js";
import { pageCount } from "./unpacking.js";

/** @import { Arrival, Store } from "../core/store.js" */

const FIRST_MODE = document.documentElement.dataset.mode ?? "";

/** @param {string} address */
const queryIn = (address) => new URLSearchParams(address.replace(/^[^?#]*[?#]/, "").replace("#", "&"));

/** @type {(store: Store, step: unknown, mode: string, arrival: Arrival, values?: Record<string, string>) => void} */
function open(store, step, mode, arrival, values = {}) {
  const number = Math.min(Math.max(Math.trunc(Number(step)) || 1, 1), pageCount());
  const query = String(new URLSearchParams({ ...values, step: String(number), mode }));
  store.update(({ notices, marks }) => ({ ...EMPTY, notices, marks, opening: { path: "", query, hash: "", arrival } }));
}

/** @type {(store: Store, arrival: Arrival) => void} */
export function openAddress(store, arrival) {
  const query = queryIn(location.search + location.hash);
  open(
    store,
    query.getAll("step").at(-1),
    query.getAll("mode").at(-1) ?? FIRST_MODE,
    arrival,
    Object.fromEntries(query),
  );
}

/** Any address but a step's leads nowhere. It may also set the step's sliders.
 * @type {(store: Store, address: string) => Promise<void>} */
export function go(store, address) {
  const { step, ...values } = Object.fromEntries(queryIn(address));
  if (step) open(store, step, document.documentElement.dataset.mode ?? "", "link", values);
  return Promise.resolve();
}

/** A file knows no site, so a picture stays a view's name and query.
 * @param {string} picture */
export const pictureAddress = (picture) => picture;

/** @type {(picture: string, step: string) => string} */
export const pictureInStep = (picture, step) => `#step=${queryIn(step).get("step")}&${picture.split("?")[1] ?? ""}`;

/** It adds nothing to the history, which a file shares with the page that embeds it.
 * @type {(step: number | undefined, mode: string) => void} */
function keepPlace(step, mode) {
  const place = [step && `step=${step}`, mode !== FIRST_MODE && `mode=${mode}`].filter(Boolean).join("&");
  if (place === location.hash.slice(1)) return;
  try {
    history.replaceState(null, "", `${location.href.split("#")[0]}#${place}`);
  } catch {
    // A sandbox may forbid it, and then a reload starts from the beginning.
  }
}

/** @param {Store} store */
export function startAddress(store) {
  /** The sliders stay where they are.
   * @param {string} mode */
  async function setMode(mode) {
    const { page, current } = await afterIntents(store);
    if (current) open(store, page?.lesson?.number, mode, "link", current.values);
  }

  document.addEventListener("click", (event) => {
    const address = around(event, 'a[href^="#step="]')?.getAttribute("href");
    if (!address || event.defaultPrevented || isModified(event)) return;
    event.preventDefault();
    go(store, address);
  });
  addEventListener("hashchange", () => openAddress(store, "history"));
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !maybe("dialog[open]") && store.state.current?.values.mode === "present") setMode("");
  });
  onAction("mode", ({ dataset }) => setMode(dataset.mode ?? ""));

  store.subscribe(({ page, current }, before) => {
    if (!page || !current || page === before.page) return;
    document.documentElement.dataset.mode = current.values.mode;
    keepPlace(page.lesson?.number, current.values.mode);
    if (page.arrival === "load") return;
    scrollTo(0, 0);
    one("h1").focus({ preventScroll: true });
  });
}
