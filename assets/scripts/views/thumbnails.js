// Members' maps on canvases. Pointing at one, or focusing it, shows it on the large map.

import { builders } from "../blocks.js";
import { make, one, setText } from "../dom.js";
import { bytesOf, setLens } from "../plots.js";
import { colour } from "../theme.js";

const SCALE = ["--zero", "--half", "--one"];

function palette() {
  const stops = SCALE.map((name) => colour(name).match(/\w\w/g).map((pair) => parseInt(pair, 16)));
  return Array.from({ length: 256 }, (_, level) => {
    const [from, to] = level < 128 ? stops : stops.slice(1);
    const share = (level % 128) / 127;
    return [...from.map((channel, k) => channel + share * (to[k] - channel)), 255];
  });
}

function paint(canvas, levels, side, colours) {
  const image = new ImageData(side, side);
  for (let at = 0; at < levels.length; at++) {
    const flipped = (side - 1 - Math.floor(at / side)) * side + (at % side); // y runs upwards
    image.data.set(colours[levels[at]], 4 * flipped);
  }
  Object.assign(canvas, { width: side, height: side }).getContext("2d").putImageData(image, 0, 0);
}

function enlarge(shelf, index) {
  const panel = one(".panel.main");
  if (!panel || (index === null && shelf.enlarged === null)) return;
  shelf.enlarged = index;
  // Read through the shelf, so that the large map keeps up with training.
  const lens = (traces) => {
    const member = shelf.isConnected && shelf.members[shelf.enlarged];
    panel.classList.toggle("enlarged", Boolean(member));
    if (!member) return traces;
    setText(one(".title", panel), member.title);
    const { levels, side, wrong } = member;
    const z = Array.from({ length: side }, (_, row) => Array.from(levels.subarray(row * side, (row + 1) * side), (level) => level / 255));
    const colorscale = SCALE.map((name, k) => [k / 2, colour(name)]);
    return traces.map((trace) => {
      if (trace.type === "heatmap") return { ...trace, z, colorscale, zmax: 1, meta: "member-map", name: "Output" };
      return trace.meta === "wrong" ? { ...trace, x: wrong.map(([x]) => x), y: wrong.map(([, y]) => y) } : trace;
    });
  };
  setLens(panel, lens);
}

function newShelf() {
  const shelf = make("div.thumbnails", { role: "group", "aria-label": "Members’ maps" });
  shelf.enlarged = null;
  for (const type of ["pointerover", "focusin", "click"]) {
    shelf.addEventListener(type, ({ target }) => {
      const index = [...shelf.children].indexOf(target.closest("button"));
      if (index >= 0 && index !== shelf.enlarged) enlarge(shelf, index);
      if (index >= 0 && type === "click") one(".panel.main").scrollIntoView({ block: "nearest" });
    });
  }
  shelf.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && enlarge(shelf, null));
  shelf.addEventListener("focusout", () => enlarge(shelf, null));
  return shelf;
}

builders.maps = ({ pixels, titles, wrong, averaged = titles.length }, old) => {
  const shelf = old?.matches(".thumbnails") ? old : newShelf();
  const bytes = bytesOf(pixels);
  const area = bytes.length / titles.length;
  const colours = palette();
  shelf.members = titles.map((title, k) => (
    { title, wrong: wrong[k], side: Math.sqrt(area), levels: bytes.subarray(k * area, (k + 1) * area) }
  ));
  while (shelf.children.length > titles.length) shelf.lastChild.remove();
  while (shelf.children.length < titles.length) shelf.append(make("button", { type: "button" }, make("canvas")));
  shelf.classList.toggle("crowded", titles.length > 18);
  shelf.members.forEach(({ title, levels, side }, k) => {
    const button = shelf.children[k];
    button.ariaLabel = button.title = title;
    button.classList.toggle("left-out", k >= averaged);
    paint(button.firstChild, levels, side, colours);
  });
  return shelf;
};
