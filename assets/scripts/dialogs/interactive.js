// @ts-check
// The dialog that saves a view as one HTML file, with up to two sliders that work in it.

import { wordsOf } from "../core/words.js";
import { all, make, onAction, one, ROOT, save, setText } from "../dom.js";
import { describePage, fetchFile } from "../files.js";

/** @import { State, Store } from "../core/store.js" */

const dialog = /** @type {HTMLDialogElement} */ (one("dialog.offline"));
const menus = /** @type {HTMLSelectElement[]} */ (all("select", dialog));
const bar = /** @type {HTMLProgressElement} */ (one("progress", dialog));
const saveButton = one('[data-action="save-offline"]', dialog);

let [view, link] = ["", ""];
/** @type {AbortController | null} */
let request = null;

/** Those that do something at these settings, the likeliest first.
 * @param {State} state */
function slidersOf({ page, current }) {
  if (!page?.view || !current) return [];
  const { scene, students, values } = current;
  const works = (/** @type {string} */ key) =>
    page.view?.controls[key]?.stops.length && !(key in scene.computed || scene.unused.includes(key)) &&
    !(key in (students[0] ?? {}));
  const named = [...(page.lesson?.controls ?? []), ...values.controls.split(",")];
  const cursors = Object.values(scene.figures).flatMap(({ layout }) => layout?.meta.cursor ?? []);
  const controls = Object.keys(page.view.controls);
  const keys = new Set([...named, page.view.timeline, cursors[0], controls[0], ...cursors, ...controls]);
  return [...keys].filter(works).flatMap((key) => page.view?.controls[key] ?? []);
}

/** @type {(progress: string, refusal?: string) => void} */
function report(progress, refusal = "") {
  bar.hidden = !request;
  saveButton.ariaDisabled = String(Boolean(request)); // `disabled` would drop the keyboard's focus
  menus.forEach((menu) => (menu.disabled = Boolean(request)));
  setText(one(".advice", dialog), progress);
  one(".message", dialog).replaceChildren(refusal && make("p", { role: "alert" }, refusal));
}

async function saveFile() {
  if (request) return;
  const { signal } = (request = new AbortController());
  const query = new URLSearchParams(link);
  query.set("controls", menus.map(({ value }) => value).filter(Boolean).join(",") || "none");
  report("Computing every position of the sliders. This can take 20 seconds…");
  bar.removeAttribute("value");
  const { content, cause } = await fetchFile(`${ROOT}export/${view}.html?${query}`, `${view}.html`, (words, done) => {
    if (done) bar.value = done;
    report(words);
  }, { signal });
  const page = content && await describePage(content);
  if (signal.aborted) return;
  request = null;
  if (!page) return report("", `The page could not be made. ${cause}`);
  save(content, `${view}.html`);
  report(`Saved ${view}.html (${page.size}). ${page.coarsened}`);
}

onAction("save-offline", saveFile);
menus.forEach((menu) => (menu.onchange = () => report("")));
dialog.onclose = () => {
  request?.abort();
  request = null;
};

/** @param {Store} store */
export function openInteractiveDialog({ state }) {
  const { page, current } = state;
  if (!page?.view || !current || dialog.open) return;
  const query = new URLSearchParams(current.link);
  if (page.lesson?.panel && !query.has("panel")) query.set("panel", page.lesson.panel);
  [view, link] = [page.view.name, String(query)];
  const sliders = slidersOf(state);
  // Beside a timeline, each position of a second slider would train its own networks.
  const chosen = sliders.slice(0, page.view.timeline ? 1 : 2);
  menus.forEach((menu, k) => {
    const options = sliders.map((slider) =>
      new Option(`${wordsOf(slider, current).name} ${slider.symbol.replace(/_\{|\}/g, " ")}`, slider.key)
    );
    menu.replaceChildren(...(k ? [new Option("None", "")] : []), ...options);
    menu.value = chosen[k]?.key ?? "";
  });
  report("");
  dialog.showModal();
}
