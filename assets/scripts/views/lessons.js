// @ts-check
// The page of lessons: the site's own, and the editor.

import { one } from "../dom.js";
import { EDITOR } from "../drafts/adding.js";
import { drafts, NOTHING, same } from "../drafts/store.js";
import { lessonActions } from "./lessons/actions.js";
import { buildEditor } from "./lessons/editor.js";
import { lessonCard } from "./lessons/library.js";
import { openLessonChannel } from "./lessons/requests.js";

/** @param {import("../core/store.js").Store} store */
export function start(store) {
  const here = () => store.state.page?.view?.name === "lessons";
  const ask = openLessonChannel(store);
  const actions = lessonActions(store, ask, show);
  const editor = buildEditor(actions);
  let drawn = NOTHING;

  /** @param {number} [index] */
  function show(index = -1) {
    if (index >= 0) drafts.set({ editing: index });
    editor.element.closest("section")?.scrollIntoView();
    if (index >= 0) editor.showStep(index);
  }

  function draw() {
    const [now, before] = [drafts.state, drawn];
    // A reply must not move a button from under a finger.
    const waits = store.state.pressing && now.draft === before.draft && now.editing === before.editing;
    if (!here() || now === before || waits) return;
    editor.draw(drawn = now, before);
  }

  function drawList() {
    const { listing, linked } = drafts.state;
    const cards = listing?.lessons.map((lesson) => lessonCard(lesson, actions.onListed, linked)) ?? [];
    one('[data-slot="library"]').replaceChildren(...cards);
  }

  /** @param {string} hash of the address that led here */
  async function mount(hash) {
    const { page } = store.state;
    const { previewed, retaking, linked, listing: known } = drafts.state;
    const returning = hash === EDITOR || previewed || retaking;
    drafts.set({ retaking: null, previewed: "", linked: hash && hash !== EDITOR ? hash.slice(1) : linked });
    one('[data-slot="editor"]').replaceChildren(editor.element);
    drawList();
    if (returning && known) show(drafts.state.editing);
    const { listing } = await ask({ task: "list", packed: drafts.state.linked });
    if (!listing || store.state.page !== page || same(listing, known)) return;
    drafts.set({ listing });
    drawList();
    if (returning && !known && !editor.element.matches(":focus-within")) show(drafts.state.editing);
  }

  drafts.subscribe(draw);
  store.subscribe((now, before) => {
    if (now.page !== before.page && here()) mount(before.opening?.hash ?? "");
    if (now.pressing !== before.pressing) draw();
  });
}
