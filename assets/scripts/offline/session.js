// @ts-check
// Stands in for `core/session.js`: pages and replies come from the file, and all slow work is done already.

import { answered } from "../core/intents.js";
import { all, handledActions, make, maybe, one } from "../dom.js";
import { nodesOf } from "../layout.js";
import { closest, moveOf } from "./positions.js";
import { snapshotAt, storedPage } from "./unpacking.js";

/** @import { Intent, Scene } from "../protocol.d.ts" */
/** @import { State, Store, Transition } from "../core/store.js" */
/** @import { StoredPage } from "./unpacking.js" */

// An intent would lead to settings that the file does not have.
const NEEDS_SERVER =
  'a[href^="/"], [data-action="intent"], [data-scripted], nav, .try, .page-tools .menu, .next-question';

function removeWhatNeedsServer() {
  for (const link of all(".lesson .steps a, a.to-step")) {
    link.setAttribute("href", `#${link.getAttribute("href")?.match(/step=\d+$/)}`);
  }
  for (const link of all("a.to-view")) link.replaceWith(...link.childNodes);
  for (const part of all(NEEDS_SERVER)) part.remove();
  for (const button of all("[data-action]")) if (!handledActions.has(button.dataset.action)) button.remove();
  for (const heading of all("section > h2:only-child")) heading.parentElement?.remove();
}

/** Buttons, links and a plot's targets lead to settings that the file does not have.
 * @param {Scene} scene */
function withoutWaysOut(scene) {
  for (const [slot, blocks] of Object.entries(scene.blocks)) {
    scene.blocks[slot] = blocks.filter(({ type }) => type !== "button" && type !== "link");
    for (const table of blocks.filter((block) => block.type === "table")) {
      const stays = table.header.map((_, k) => table.rows.every((row) => typeof row[k] === "string"));
      table.header = table.header.filter((_, k) => stays[k]);
      table.rows = table.rows.map((row) => row.filter((_, k) => stays[k]));
    }
  }
  for (const { layout } of Object.values(scene.figures)) if (layout) layout.meta.targets = [];
  return scene;
}

/** @type {(slot: string, text: string) => Scene} */
function saying(slot, text) {
  const blocks = { [slot]: [/** @type {const} */ ({ type: "text", text, tone: "quiet" })] };
  return { figures: {}, sentence: "", badges: [], blocks, pins: [], computed: {}, unused: [] };
}

/** @type {(page: StoredPage, position: number, mode: string, intents?: Intent[], messages?: {}) => Transition} */
const showing = (page, position, mode, intents = [], messages = {}) => (state) => {
  const { values, scene, jobs, ...rest } = snapshotAt(page, position);
  const unused = { own_link: "", hidden_students: [], jobs: [], amendments: {} };
  const reply = { ...rest, ...unused, values: { ...values, mode }, scene: withoutWaysOut(scene), messages };
  const finished = jobs.filter(([{ pinned }, own]) => own || !pinned).map(([order, own]) => ({
    ...order,
    scene: own ? withoutWaysOut(own) : saying(order.job, page.left_out[order.job]),
    checkpoints: [],
    steps: 1,
    done: true,
  }));
  return { ...answered({ intents }, reply)(state), jobs: finished, resting: true };
};

/** @type {(page: StoredPage) => Transition} */
const answering = (page) => (state) => {
  const [intent] = state.queue;
  const { values } = state.current ?? {};
  if (!intent || !values) return state;
  const { key = "", stop, refusal } = moveOf(page.view, values, intent) ?? {};
  const position = closest(page.positions, stop ? { ...values, [key]: stop } : values, key);
  const next = showing(page, position, values.mode, [intent], refusal ? { [key]: refusal } : {})(state);
  // On the page a step beyond the last epoch trains on.
  return intent.type === "run" && !stop ? { ...next, playing: false } : next;
};

/** A panel that only a left-out job draws would otherwise keep the plot of other settings.
 * @param {State} state */
function hideEmptyPanels({ current, jobs }) {
  const scenes = [current?.scene, ...jobs.map(({ scene }) => scene)];
  for (const panel of all("[data-panel]:not(.main)")) {
    const figures = scenes.flatMap((scene) => scene?.figures[panel.dataset.panel ?? ""] ?? []);
    panel.hidden = !figures.some(({ layout }) => layout) || !figures.some(({ data }) => data.length);
  }
}

/** @param {Store} store */
export function startSession(store) {
  /** @type {StoredPage | null} */
  let shown = null;

  /** @param {NonNullable<State["opening"]>} opening */
  async function open(opening) {
    const query = new URLSearchParams(opening.query);
    const page = await storedPage(Number(query.get("step")));
    if (opening !== store.state.opening) return;
    const mode = Object.keys(page.layouts).find((one) => one === query.get("mode")) ?? Object.keys(page.layouts)[0];
    one("main").replaceChildren(...nodesOf(page.layouts[mode]));
    removeWhatNeedsServer();
    const notes = make("div.file-notes", {}, ...page.notes.map((text) => make("p", {}, text)));
    (maybe(".rail") ?? one(".below")).append(notes);
    const { view, title, lesson, positions } = (shown = page);
    const position = closest(positions, { ...positions[page.opening], ...Object.fromEntries(query) });
    const opened = { view, title, arrival: opening.arrival, inherited: [], lesson };
    store.update((state) => showing(page, position, mode)({ ...state, opening: null, page: opened }));
  }

  store.subscribe((now, before) => {
    if (now.opening && now.opening !== before.opening) open(now.opening).catch(damaged);
    if (now.current && now.current !== before.current) hideEmptyPanels(now);
    if (shown && now.queue.length) store.update(answering(shown));
  });

  /** @param {unknown} error */
  function damaged(error) {
    store.notify("error-open", "This file is damaged or cut short. Please get a new copy.");
    throw error;
  }
}
