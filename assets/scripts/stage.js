// Lays the view's scene and its jobs' scenes over each other, and shows the result.

import { showBlocks } from "./blocks.js";
import { all, make, one, setText } from "./dom.js";
import { essentialsDone, jobScenes } from "./jobs.js";
import { drawPanel, plotlyReady } from "./plots.js";
import { on, session, settled } from "./session.js";

const FIRST_PICTURE = 900;

let openedAt = 0;
let scheduled = false;
const shownListeners = [];
export const onShown = (listener) => shownListeners.push(listener);

// A scene from a view's own script, over the view's scene or instead of it.
let overlay = {};
export const setOverlay = (scene, alone) => (overlay = { scene, alone });

const setBusy = (busy) => one("main").setAttribute("aria-busy", busy);

function inView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function showWords(scenes) {
  setText(one(".sentence"), scenes.findLast((scene) => scene.sentence)?.sentence ?? "");
  const badges = [session.state.preset, ...scenes.flatMap((scene) => scene.badges ?? [])];
  one(".badges")?.replaceChildren(...badges.filter(Boolean).map((text) => make("span", {}, text)));
  for (const slot of all("[data-slot]")) {
    const name = slot.dataset.slot;
    showBlocks(slot, scenes.findLast((scene) => scene.blocks[name])?.blocks[name] ?? []);
  }
}

let restTimer;
let matched = false; // every plot has been drawn for the current settings

async function render(everything) {
  const panels = all("[data-panel]");
  if (panels.length && session.view && !window.Plotly) showWords([session.state.scene]);
  if (panels.length) await plotlyReady();
  scheduled = false;
  if (session.opening) return;
  if (!session.view) return setBusy(false);
  const scenes = [!overlay.alone && session.state.scene, ...jobScenes(), overlay.scene].filter(Boolean);
  const finished = settled() && essentialsDone();
  showWords(scenes);
  // Plots out of sight wait until the sliders rest and training ends.
  const now = all("[data-panel]").filter((panel) => everything || inView(panel));
  for (const panel of now) {
    const figures = scenes.map((scene) => scene.figures[panel.dataset.panel]).filter(Boolean);
    drawPanel(panel, figures, session.state.scene.pin);
  }
  clearTimeout(restTimer);
  if (finished && !everything) restTimer = setTimeout(() => render(true), session.source ? 200 : 0);
  matched = finished && (matched || now.length === all("[data-panel]").length);
  setBusy(!matched);
  if (finished) shownListeners.forEach((listener) => listener());
}

function schedule() {
  if (scheduled) return;
  scheduled = true;
  setTimeout(render); // lets the next request leave before the drawing starts
}

addEventListener("scroll", () => session.view && !(settled() && essentialsDone()) && schedule());
on("state", schedule);
on("open", () => (openedAt = performance.now()));
// A run that ends within a moment of opening is drawn once: half-trained maps would only delay it.
on("progress", () => {
  const wait = essentialsDone() || session.source ? 0 : openedAt + FIRST_PICTURE - performance.now();
  if (wait > 0) setTimeout(schedule, wait);
  else schedule();
});
on("change", () => {
  clearTimeout(restTimer);
  matched = false;
  setBusy(true);
});
on("leave", () => {
  overlay = {};
  matched = false;
  setBusy(true);
});
