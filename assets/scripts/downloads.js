// @ts-check
// Fetches the view's exports, and opens the dialogs that save it.

import { afterIntents } from "./core/intents.js";
import { all, around, onAction, one, ROOT, save } from "./dom.js";
import { fetchFile } from "./files.js";
import { copy } from "./share.js";

/** @import { State, Store } from "./core/store.js" */

/** @type {(state: State, suffix?: string) => string} */
const exportAddress = ({ page, current }, suffix) => `${ROOT}export/${page?.view?.name}.${suffix}?${current?.link}`;

/** @type {(store: Store, suffix?: string) => Promise<Blob | undefined>} */
async function fetchExport(store, suffix) {
  const filename = `${store.state.page?.view?.name}.${suffix}`;
  const report = (/** @type {string} */ words) => store.notify("export", words, "status");
  report(`Preparing ${filename}…`);
  const state = await afterIntents(store);
  const { content, cause } = state.current ? await fetchFile(exportAddress(state, suffix), filename, report) : {};
  store.notify("export", cause ? `${filename} could not be made. ${cause}` : "");
  return content;
}

/** The state once the plots show all that the user has asked for.
 * @param {Store} store */
async function drawnState(store) {
  await afterIntents(store);
  return store.until(({ drawn, playing, opening }) => drawn === "all" || playing || Boolean(opening));
}

/** @param {Store} store */
export function startDownloads(store) {
  const code = one("dialog.python pre");
  onAction("copy-python", () => copy(code.textContent, code));
  onAction("python", async () => {
    const text = await (await fetchExport(store, "txt"))?.text();
    if (!text) return;
    /** @type {HTMLDialogElement} */ (one("dialog.python")).showModal();
    copy(text, code);
  });
  onAction("figure", async (button) => {
    const [{ openFigureDialog }] = await Promise.all([import("./dialogs/figure.js"), drawnState(store)]);
    openFigureDialog(store, button.closest(".panel"));
  });
  onAction("offline", async () => {
    const [{ openInteractiveDialog }] = await Promise.all([import("./dialogs/interactive.js"), afterIntents(store)]);
    openInteractiveDialog(store);
  });
  document.addEventListener("click", (event) => {
    const link = around(event, "a[data-export]");
    if (!link) return;
    event.preventDefault();
    const filename = `${store.state.page?.view?.name}.${link.dataset.export}`;
    fetchExport(store, link.dataset.export).then((content) => content && save(content, filename));
  });
  store.subscribe((now, before) => {
    if (now.opening && !before.opening) store.notify("export", "");
    if (!now.current || now.current === before.current) return;
    for (const link of all("a[data-export]")) link.setAttribute("href", exportAddress(now, link.dataset.export));
  });
}
