// @ts-check
// Saving a plot as an image, and fetching the view's exports.

import { afterIntents } from "./core/intents.js";
import { all, around, maybe, onAction, one, ROOT, save } from "./dom.js";
import { fetchFile } from "./files.js";
import { plotIn } from "./pointer.js";
import { copy } from "./share.js";

/** @import { State, Store } from "./core/store.js" */

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** @param {State} state */
function settingsInLines({ page, current }) {
  const lines = [""];
  for (const [key, text] of new URLSearchParams(current?.own_link)) {
    const name = page?.view?.controls[key]?.symbol.replace(/±|_\{|\}/g, "") || key;
    const value = text.replace("inf", "∞").replace(/(\.\d*?[1-9]\d{3})\d+/g, "$1…").replaceAll(",", ", ");
    if (lines[lines.length - 1].length + value.length > 110) lines.push("");
    lines.push(`${lines.pop()}${name} = ${value.slice(0, 120)};  `);
  }
  return lines.map((line) => line.replace(/; *$/, ""));
}

/** @type {(state: State, panel: HTMLElement, format?: string) => void} */
function saveImage(state, panel, format) {
  const { data, layout } = plotIn(panel);
  if (!data) return;
  const subtitle = [
    ...settingsInLines(state),
    ...all(".status p", panel).filter((line) => line.offsetParent).map((line) => line.textContent),
  ].filter(Boolean).map(escaped);
  // The page's key is HTML, so the image gets Plotly's own legend.
  const whole = {
    ...layout,
    showlegend: true,
    legend: { orientation: "h", y: -0.16, yanchor: "top" },
    title: { text: escaped(one(".title", panel).textContent), subtitle: { text: subtitle.join("<br>") }, y: 0.95 },
    margin: { ...layout.margin, t: 85 + 20 * subtitle.length, r: 40 },
  };
  const named = data.map((trace) => ({
    ...trace,
    colorbar: { ...trace.colorbar, title: { text: trace.name, side: "right" } },
  }));
  const filename = `${state.page?.view?.name}-${panel.dataset.panel}`;
  Plotly.downloadImage({ data: named, layout: whole }, {
    format,
    filename,
    width: 1000,
    height: 700,
    scale: format === "png" ? 2 : 1,
  });
}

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
  onAction("image", async (button) => {
    const state = await drawnState(store);
    const panel = button.closest(".panel");
    if (state.current && panel instanceof HTMLElement) saveImage(state, panel, button.dataset.format);
  });
  const code = one("dialog.python pre");
  onAction("copy-python", () => copy(code.textContent, code));
  onAction("python", async () => {
    const text = await (await fetchExport(store, "txt"))?.text();
    if (!text) return;
    /** @type {HTMLDialogElement} */ (one("dialog.python")).showModal();
    copy(text, code);
  });
  onAction("figure", async () => {
    const [{ openFigureDialog }] = await Promise.all([import("./dialogs/figure.js"), drawnState(store)]);
    openFigureDialog(store);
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
