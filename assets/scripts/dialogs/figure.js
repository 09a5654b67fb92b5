// @ts-check
// "Save figure": chooses a plot, its size and its words, and saves it. It loads when it is first wanted.

import { wordsOf } from "../core/words.js";
import { all, make, maybe, one, save, textBox } from "../dom.js";
import { plain } from "../lettering.js";
import { bytesOf, figureOf } from "../plots.js";
import { withResolution } from "./png.js";
import { printable, SIZES } from "./printing.js";

/** @import { Control } from "../protocol.d.ts" */
/** @import { State, Store } from "../core/store.js" */

const SCREEN_DPI = 96;

const [title, x, y] = [textBox(), textBox(), textBox()].map((box) => Object.assign(box, { maxLength: 150 }));
const withCaption = Object.assign(document.createElement("input"), { type: "checkbox" });
const FIELDS = {
  "Title": title,
  "Label of the x axis": x,
  "Label of the y axis": y,
  "Add the settings as a caption": withCaption,
};
one("dialog.figure .words").append(...Object.entries(FIELDS).map(([name, box]) => make("label.field", {}, name, box)));

/** Such as "Label noise σ² = 0.2".
 * @type {(control: Control, text: string) => string} */
function inWords({ name, symbol, kind, options }, text) {
  if (kind === "points") return "Data points edited by hand";
  if (kind !== "number") return `${name}: ${new Map(options).get(text) ?? text}`;
  const values = text.split(",").map((one) => (one.includes(".") ? Number(Number(one).toPrecision(4)) : one));
  const letter = symbol.replace(/±|_\{.*\}/g, ""); // the name says what a subscript would
  return `${[name, letter].filter(Boolean).join(" ")} = ${values.join(", ").replace("inf", "∞").replaceAll("-", "−")}`;
}

/** The settings that are in sight or were changed, but for those on the plot's axes, and what was simulated.
 * @type {(state: State, panel: HTMLElement) => string} */
function captionOf({ page, current }, panel) {
  const [figure, changed] = [figureOf(panel), new URLSearchParams(current?.own_link)];
  if (!figure || !current) return "";
  const { computed, unused } = current.scene;
  const left = [...figure.layout.meta.cursor, ...unused, ...Object.keys(computed)];
  const settings = Object.values(page?.view?.controls ?? {})
    .filter(({ key }) => changed.has(key) || maybe(`[data-param="${key}"]:not(.more *)`))
    .map((control) => ({ control, text: changed.get(control.key) ?? current.values[control.key] }))
    .filter(({ control, text }) => text && !left.includes(control.key))
    .map(({ control, text }) => inWords({ ...control, ...wordsOf(control, current) }, text));
  const simulation = figure.traces.some(({ error_y }) => error_y) ? maybe(".status p", panel)?.textContent : "";
  return [settings.length ? `${settings.join("; ")}.` : "", simulation].filter(Boolean).join(" ");
}

/** @type {(store: Store, wanted: Element | null) => void} */
export function openFigureDialog(store, wanted) {
  const dialog = /** @type {HTMLDialogElement} */ (one("dialog.figure"));
  const [plots, sizes] = dialog.querySelectorAll("select");
  const preview = one(".preview", dialog);
  const panels = all("[data-panel]").filter(figureOf);
  plots.replaceChildren(...panels.map((panel) => new Option(figureOf(panel)?.title, "", false, panel === wanted)));
  if (!sizes.length) sizes.append(...SIZES.map(({ label }) => new Option(label)));

  /** What the user typed stays for as long as it is about the same plot. */
  function offerWords() {
    const figure = panels.length ? figureOf(panels[plots.selectedIndex]) : null;
    const { xaxis, yaxis } = figure?.layout ?? {};
    const own = [figure?.title ?? "", plain(xaxis?.title.text ?? ""), plain(yaxis?.title.text ?? "")];
    const fields = [title, x, y];
    if (fields.some((field, k) => field.defaultValue !== own[k])) {
      fields.forEach((field, k) => (field.value = field.defaultValue = own[k]));
    }
    x.disabled = y.disabled = xaxis?.visible === false;
  }

  /** A data address.
   * @type {(format: string) => Promise<string | undefined>} */
  async function image(format) {
    const [panel, size] = [panels[plots.selectedIndex], SIZES[sizes.selectedIndex]];
    const shown = panel && figureOf(panel);
    if (!shown) return;
    const caption = withCaption.checked ? captionOf(store.state, panel) : "";
    const words = { title: title.value.trim(), x: x.value.trim(), y: y.value.trim(), caption };
    const light = getComputedStyle(preview); // it has the light colours, whatever the page's theme
    const figure = printable(shown, words, size, (name) => light.getPropertyValue(name).trim());
    const { width, height } = figure.layout;
    return await Plotly.toImage(figure, { format, width, height, scale: format === "png" ? size.dpi / SCREEN_DPI : 1 });
  }

  let latest = 0;
  async function showPreview() {
    const own = ++latest;
    offerWords();
    const src = await image("svg");
    if (own !== latest) return;
    preview.replaceChildren(
      src ? make("img", { src, alt: "The figure as it will be saved" }) : "No plot is ready yet.",
    );
  }
  dialog.oninput = showPreview;
  for (const button of all("[data-format]", dialog)) {
    button.onclick = async () => {
      const [{ format = "" }, { dpi }] = [button.dataset, SIZES[sizes.selectedIndex]];
      const name = `${store.state.page?.view?.name}-${panels[plots.selectedIndex]?.dataset.panel}.${format}`;
      const content = (await image(format))?.replace(/^[^,]*,/, "");
      if (!content) return;
      if (format === "png") save(withResolution(bytesOf(content), dpi), name);
      else save(new Blob([decodeURIComponent(content)], { type: "image/svg+xml" }), name);
    };
  }
  dialog.showModal();
  showPreview();
}
