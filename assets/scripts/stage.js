// @ts-check
// Lays the view's scene and its jobs' scenes over each other, and shows the result.

import { showBlocks } from "./blocks.js";
import { settled } from "./core/intents.js";
import { withoutReadouts } from "./core/readouts.js";
import { concealed, isConcealed, lacksReadouts } from "./core/steps.js";
import { all, make, maybe, one, setText } from "./dom.js";
import { keepingFocus, setTextWithTerms } from "./glossary.js";
import { drawPanel, plotlyReady } from "./plots.js";

/** @import { Figure, Scene } from "./protocol.d.ts" */
/** @import { State, Store } from "./core/store.js" */

const FIRST_PICTURE = 900;
const PICTURE_GAP = 500;
const SLOTS = "[data-slot]:not([data-scripted])";

/** @param {State} state */
const finished = (state) => settled(state) && state.jobs.every((job) => job.done || !job.essential);

/** @type {(state: State) => Scene[]} */
function scenesOf(state) {
  const { current, jobs, overlay } = state;
  const layers = [overlay?.alone ? null : current?.scene, ...jobs.map((job) => job.scene), overlay?.scene];
  const scenes = layers.flatMap((scene) => scene ?? []);
  return lacksReadouts(state) && !isConcealed(state) ? scenes.map(withoutReadouts) : scenes;
}

/** @type {(scenes: Scene[], panel: HTMLElement | null) => Figure[]} */
const figuresIn = (scenes, panel) => scenes.flatMap(({ figures }) => figures[panel?.dataset.panel ?? ""] ?? []);

/** @param {Scene[]} scenes */
const ownSentence = (scenes) => scenes.findLast((scene) => scene.sentence)?.sentence ?? "";

/** @type {(figure: Figure, reading: string) => Figure} */
const withReading = (figure, reading) =>
  figure.layout ? { ...figure, layout: { ...figure.layout, meta: { ...figure.layout.meta, reading } } } : figure;

/** @type {(state: State, panel: HTMLElement) => Figure[]} */
function figuresFor(state, panel) {
  const scenes = scenesOf(state);
  const figures = figuresIn(scenes, panel);
  if (isConcealed(state)) return figures.map(concealed);
  // The view's main plot takes its sentence along when it gives way to a chosen panel.
  return "displaced" in panel.dataset ? figures.map((figure) => withReading(figure, ownSentence(scenes))) : figures;
}

/** @param {HTMLElement} element */
function onScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {string[]} texts */
function showBadges(texts) {
  const row = maybe(".badges");
  if (!row) return;
  const old = all(":scope > span", row);
  keepingFocus(row, () => {
    old.slice(texts.length).forEach((badge) => badge.remove());
    texts.forEach((text, k) => setTextWithTerms(old[k] ?? row.appendChild(make("span")), text));
  });
}

/** @type {(state: State, slots: HTMLElement[]) => void} */
function showWords(state, slots) {
  const scenes = scenesOf(state);
  const chosen = figuresIn(scenes, maybe(".other-panel .main")).findLast((figure) => figure.layout);
  maybe(".view")?.classList.toggle("concealed", isConcealed(state));
  maybe(".view")?.classList.toggle("without-readouts", lacksReadouts(state));
  setTextWithTerms(maybe(".sentence"), chosen?.layout?.meta.reading || ownSentence(scenes));
  showBadges(scenes.flatMap((scene) => scene.badges));
  for (const slot of slots) {
    const name = slot.dataset.slot ?? "";
    showBlocks(slot, scenes.findLast((scene) => name in scene.blocks)?.blocks[name] ?? []);
  }
}

/** @param {State["notices"]} notices */
function showNotices(notices) {
  for (const [topic, { text, role }] of Object.entries(notices)) {
    const shown = maybe(`.notices [data-topic="${topic}"]`);
    if (text && shown?.getAttribute("role") === role) setText(shown, text);
    else {
      shown?.remove();
      if (text) one(".notices").append(make("p", { role, "data-topic": topic }, text));
    }
  }
}

/** @type {(state: State, panel: HTMLElement) => boolean} */
const isSidePicture = (state, panel) =>
  !panel.matches(".main") && figuresFor(state, panel).some(({ layout }) => layout?.xaxis.visible === false);

/** @param {Store} store */
export function startStage(store) {
  let [scheduled, openedAt, restTimer, picturedAt] = [false, 0, 0, 0];

  async function render(everything = false) {
    const cold = maybe("[data-panel]") && store.state.page && !globalThis.Plotly;
    if (cold) {
      showWords(store.state, all(SLOTS));
      await plotlyReady();
    }
    scheduled = false;
    clearTimeout(restTimer);
    const { state } = store;
    if (!state.page || state.pressing) return;
    // Plots out of sight wait until the sliders rest and training ends, and folded ones until they are opened.
    const panels = all("[data-panel]:not(.folded:not([open]) *, .topic[hidden] *)");
    // A picture beside the plot costs as much to draw as the plot, so it follows a drag or a first load later.
    const hurried = cold || (state.gesture.name && performance.now() - picturedAt < PICTURE_GAP);
    if (!hurried) picturedAt = performance.now();
    const now = panels.filter((panel) => everything || (!(hurried && isSidePicture(state, panel)) && onScreen(panel)));
    // In a drag, words out of sight wait too, unless a plot's table repeats them. A plot reads them, so they go first.
    const slots = all(SLOTS);
    const words = everything || !state.gesture.name || maybe(".numbers .table") ? slots : slots.filter(onScreen);
    showWords(state, words);
    for (const panel of now) drawPanel(panel, figuresFor(state, panel), state.current?.scene.pins ?? []);
    if (!finished(state)) return;
    const partly = now.length < panels.length || words.length < slots.length;
    if (partly) restTimer = setTimeout(render, state.gesture.name ? 200 : 0, true);
    if (state.drawn !== "all") store.set({ drawn: partly ? "in sight" : "all" });
  }

  function schedule() {
    // A drag's plots share one paint with its thumb.
    if (!scheduled) (store.state.resting ? setTimeout : requestAnimationFrame)(() => render());
    scheduled = true;
  }

  store.subscribe((now, before) => {
    const isSame = isConcealed(now) === isConcealed(before) && lacksReadouts(now) === lacksReadouts(before);
    if (now.page !== before.page || isSame) return;
    store.set({ drawn: "none" });
    schedule();
  });
  addEventListener("scroll", () => finished(store.state) || schedule());
  addEventListener("toggle", (event) => {
    if (!(event.target instanceof Element && event.target.matches(".folded[open], .topic"))) return;
    if (store.state.drawn === "all") store.set({ drawn: "in sight" });
    schedule();
  }, true);
  store.subscribe((now, before) => {
    if (now.notices !== before.notices) showNotices(now.notices);
    one("main").ariaBusy = String(
      now.drawn !== "all" || Boolean(now.scriptStates[now.page?.view?.name ?? ""]?.tasks.length),
    );
    if (now.page !== before.page) openedAt = performance.now();
    if (now.gesture !== before.gesture) clearTimeout(restTimer);
    const fields = /** @type {const} */ (["page", "current", "overlay", "attachment", "pressing"]);
    if (fields.some((field) => now[field] !== before[field])) schedule();
    else if (now.jobs !== before.jobs) {
      // A run that ends within a moment of opening is drawn once: half-trained maps would only delay it.
      const wait = finished(now) || now.gesture.name ? 0 : openedAt + FIRST_PICTURE - performance.now();
      if (wait > 0) setTimeout(schedule, wait);
      else schedule();
    }
  });
}
