// @ts-check
// The students' own maps, on canvases. Pointing at one, or focusing it, shows it on the large map.

import { builders } from "./blocks.js";
import { around, make, maybe, one, setText } from "./dom.js";
import { bytesOf, setLens } from "./plots.js";
import { channels, colour } from "./theme.js";

/** @import { Thumbnails, Trace } from "./protocol.d.ts" */
/** @typedef {{ title: string, wrong: number[][], side: number, levels: Uint8Array }} Picture */

const SCALE = ["--zero", "--half", "--one"];

/** The red, green, blue and alpha of each of the 256 levels. */
function palette() {
  const stops = SCALE.map((name) => channels(colour(name)));
  return Array.from({ length: 256 }, (_, level) => {
    const [from, to] = level < 128 ? stops : stops.slice(1);
    const share = (level % 128) / 127;
    return [...from.map((channel, k) => channel + share * (to[k] - channel)), 255];
  });
}

/** @type {(canvas: HTMLCanvasElement, picture: Picture, colours: number[][]) => void} */
function paint(canvas, { levels, side }, colours) {
  const image = new ImageData(side, side);
  for (let at = 0; at < levels.length; at++) {
    const flipped = (side - 1 - Math.floor(at / side)) * side + (at % side); // y runs upwards
    image.data.set(colours[levels[at]], 4 * flipped);
  }
  Object.assign(canvas, { width: side, height: side }).getContext("2d")?.putImageData(image, 0, 0);
}

/** The large map's traces, with one student in place of the ensemble.
 * @type {(traces: Trace[], picture: Picture) => Trace[]} */
function showingOnly(traces, { levels, side, wrong }) {
  const row = (/** @type {number} */ k) =>
    Array.from(levels.subarray(k * side, (k + 1) * side), (level) => level / 255);
  const z = Array.from({ length: side }, (_, k) => row(k));
  const colorscale = SCALE.map((name, k) => /** @type {[number, string]} */ ([k / 2, colour(name)]));
  return traces.map((trace) => {
    if (trace.type === "heatmap") return { ...trace, z, colorscale, zmax: 1, meta: "member-map", name: "Output" };
    return trace.meta === "wrong" ? { ...trace, x: wrong.map(([x]) => x), y: wrong.map(([, y]) => y) } : trace;
  });
}

class Gallery {
  element = make("div.thumbnails", { role: "group", "aria-label": "Each one’s own map" });
  /** @type {Picture[]} */
  #pictures = [];
  /** @type {{ button: HTMLElement, canvas: HTMLCanvasElement, spot: HTMLElement, tag: HTMLElement }[]} */
  #tiles = [];
  #enlarged = -1;

  constructor() {
    const tileAt = (/** @type {Event} */ event) =>
      this.#tiles.findIndex(({ button }) => button === around(event, "button"));
    let tappedAgain = false;
    this.element.addEventListener("pointerdown", (event) => {
      tappedAgain = event.pointerType === "touch" && tileAt(event) === this.#enlarged;
    });
    for (const type of ["pointermove", "focusin"]) {
      this.element.addEventListener(type, (event) => tileAt(event) >= 0 && this.#enlarge(tileAt(event)));
    }
    this.element.addEventListener("click", (event) => {
      if (tileAt(event) < 0) return;
      this.#enlarge(tappedAgain ? -1 : tileAt(event));
      tappedAgain = false;
      one(".panel.main").scrollIntoView({ block: "nearest" });
    });
    this.element.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#enlarge(-1));
    this.element.addEventListener("focusout", () => this.#enlarge(-1));
    // A finger never leaves, and on an iPhone it gives a button no focus to lose.
    maybe(".view")?.addEventListener("pointerup", (event) => around(event, ".thumbnails") || this.#enlarge(-1));
  }

  /** @param {number} index */
  #enlarge(index) {
    const panel = maybe(".panel.main");
    if (!panel || index === this.#enlarged) return;
    this.#enlarged = index;
    // The picture is looked up at each redraw, so that the large map keeps up with training.
    setLens(panel, (traces) => {
      const picture = this.element.isConnected && this.#pictures[index];
      panel.classList.toggle("enlarged", Boolean(picture));
      if (!picture) return traces;
      setText(one(".title", panel), picture.title);
      return showingOnly(traces, picture);
    }, index);
  }

  #addTile() {
    const [canvas, spot, tag] = [document.createElement("canvas"), make("span.spot"), make("span.tag")];
    const button = this.element.appendChild(make("button", { type: "button" }, canvas, spot, tag));
    this.#tiles.push({ button, canvas, spot, tag });
  }

  /** @param {Thumbnails} block */
  show({ pixels, titles, wrong, averaged, tags, outlined, spot }) {
    const [bytes, colours] = [bytesOf(pixels), palette()];
    const area = bytes.length / titles.length;
    this.#pictures = titles.map((title, k) => (
      { title, wrong: wrong[k], side: Math.sqrt(area), levels: bytes.subarray(k * area, (k + 1) * area) }
    ));
    while (this.#tiles.length > titles.length) this.#tiles.pop()?.button.remove();
    while (this.#tiles.length < titles.length) this.#addTile();
    this.element.classList.toggle("spot-is-low", Boolean(spot && spot[1] < 0.3));
    this.#tiles.forEach((tile, k) => {
      tile.button.ariaLabel = tile.button.title = titles[k];
      tile.button.classList.toggle("left-out", k >= averaged);
      tile.button.classList.toggle("outlined", outlined.includes(k));
      [tile.spot.hidden, tile.tag.hidden] = [!spot, !tags[k]];
      if (spot) Object.assign(tile.spot.style, { left: `${100 * spot[0]}%`, bottom: `${100 * spot[1]}%` });
      setText(tile.tag, tags[k] ?? "");
      paint(tile.canvas, this.#pictures[k], colours);
    });
  }
}

/** @type {Gallery | undefined} a view has one at most */
let gallery;

builders.maps = (block, old) => {
  if (!gallery || gallery.element !== old) gallery = new Gallery();
  gallery.show(block);
  return gallery.element;
};
