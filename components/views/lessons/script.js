// @ts-check
// The page of lessons: the site's own, the editor, and marking.

import { button, make, one } from "../../../assets/scripts/dom.js";
import { EDITOR } from "../../../assets/scripts/drafts/adding.js";
import { drafts, NOTHING } from "../../../assets/scripts/drafts/store.js";
import { same } from "../../../assets/scripts/drafts/stored.js";
import { showEditor } from "./actions.js";
import { buildEditor } from "./editor.js";
import { drawLibrary } from "./library.js";
import { buildMarking } from "./marking.js";
import { ask, openLessonChannel } from "./requests.js";

/** All that the list of lessons is drawn from.
 * @param {import("../../../assets/scripts/drafts/store.js").Editor} editor */
const inList = ({ listing, listedLinks, linked, links, unsaved }) => [listing, listedLinks, linked, links, unsaved];

/** Buttons, since what follows a # on this page is a lesson. */
function shortcuts() {
  const slots = { "Write your own lesson ↓": "editor", "Mark answer sheets ↓": "marking" };
  const buttons = Object.entries(slots).map(([label, slot]) =>
    button(label, () => {
      const heading = one("h2", /** @type {HTMLElement} */ (one(`[data-slot="${slot}"]`).parentElement));
      heading.tabIndex = -1;
      heading.focus({ preventScroll: true });
      heading.scrollIntoView();
    }, "button.link")
  );
  return make("div.shortcuts", {}, ...buttons);
}

/** @param {import("../../../assets/scripts/core/store.js").Store} store */
export function start(store) {
  const here = () => store.state.page?.view?.name === "lessons";
  const editor = buildEditor(store);
  const marking = buildMarking(store);
  let drawn = NOTHING;
  openLessonChannel(store);

  function draw() {
    const [now, before] = [drafts.state, drawn];
    // A reply must not move a button from under a finger.
    const waits = store.state.pressing && now.draft === before.draft && now.editing === before.editing;
    if (!here() || now === before || waits) return;
    editor.draw(drawn = now, before);
    if (!same(inList(now), inList(before))) drawLibrary();
  }

  /** @param {string} hash of the address that led here */
  async function mount(hash) {
    const { page } = store.state;
    const { previewed, retaking, linked, listing: known } = drafts.state;
    const returning = hash === EDITOR || previewed || retaking;
    drafts.set({ retaking: null, previewed: "", linked: hash && hash !== EDITOR ? hash.slice(1) : linked });
    one(".in-words").append(shortcuts());
    one('[data-slot="editor"]').replaceChildren(editor.element);
    one('[data-slot="marking"]').replaceChildren(marking);
    drawLibrary();
    if (returning && known) showEditor(drafts.state.editing);
    const { listing } = await ask({ task: "list" });
    if (!listing || store.state.page !== page || same(listing, known)) return;
    drafts.set({ listing });
    if (returning && !known && !editor.element.matches(":focus-within")) showEditor(drafts.state.editing);
  }

  drafts.subscribe(draw);
  store.subscribe((now, before) => {
    if (now.page !== before.page && here()) mount(before.opening?.hash ?? "");
    if (now.pressing !== before.pressing) draw();
  });
}
