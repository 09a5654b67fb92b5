// @ts-check
// The editor's part in every view: taking the view as a step, and the way from a link's lesson to the editor.

import { go } from "../core/address.js";
import { afterIntents } from "../core/intents.js";
import { button, make, maybe, onAction, ROOT } from "../dom.js";
import { hideBanner, showBanner } from "./banner.js";
import { addStep, drafts, keepLink, KEY, relink } from "./store.js";
import { isBlank } from "./stored.js";

/** @import { State, Store } from "../core/store.js" */

const EDITOR_VIEW = document.documentElement.dataset.lessonEditor;
export const EDITOR = "#editor";
export const UNSAVED =
  "This browser will not store the draft, or has cleared it, so download it before you reload or close this tab.";
const OF_THE_PLOT = /^(logy|fit|pin)=/; // a step keeps these, but no other key about how the view is presented

/** @param {State} state */
function stepLink({ page, current }) {
  const pairs = [current?.own_link, ...current?.link.split("&").filter((pair) => OF_THE_PLOT.test(pair)) ?? []];
  return [page?.view?.name, pairs.filter(Boolean).join("&")].filter(Boolean).join("?");
}

/** @param {Store} store */
async function add(store) {
  const state = await afterIntents(store);
  if (!state.page?.view) return;
  drafts.update(addStep({ title: state.page.title, link: stepLink(state) }));
  const { draft, unsaved } = drafts.state;
  const said = [
    `Added as step ${draft.step.length} of “${draft.title}”.`,
    state.messages.some(({ typed }) => typed) && "It has the plot’s settings, not the value that was refused.",
    maybe("[data-step-note]")?.dataset.stepNote, // from the view's own script
    unsaved && UNSAVED,
  ];
  const toEditor = make("a", { href: `${ROOT}${EDITOR_VIEW}${EDITOR}` }, "Edit the lesson");
  showBanner("status", said.filter(Boolean).join(" "), toEditor);
}

/** @param {Store} store */
function offerRetake(store) {
  const back = () => go(store, `${ROOT}${EDITOR_VIEW}${EDITOR}`);
  async function use() {
    const [state, { retaking }] = [await afterIntents(store), drafts.state];
    if (!retaking || !state.current) return;
    drafts.update((editor) => ({ ...relink(retaking, stepLink(state))(editor), retaking: null }));
    back();
  }
  const { step, other } = drafts.state.retaking ?? {};
  const text = `Set the view for ${other ? `the link “${other}” of ` : ""}the step “${step?.title ?? ""}”.`;
  showBanner("status", text, button("Use these settings", use, "button.primary"), button("Cancel", back));
}

/** @param {string} packed */
function offerLinked(packed) {
  /** @type {(label: string, hash: string) => HTMLElement} */
  const link = (label, hash) => make("a.to-editor", { href: `${ROOT}${EDITOR_VIEW}${hash}` }, label);
  const place = maybe(".lesson .place");
  if (packed === drafts.state.previewed) {
    const back = link("Back to the editor", EDITOR);
    const way = maybe(".lesson .way-out"); // on the Finish page, where the projector shows it too
    if (!way) return place?.append(back);
    back.className = "";
    return way.replaceChildren(back);
  }
  drafts.set({ linked: packed });
  const { links, unsaved } = drafts.state;
  const keep = link(links.includes(packed) && !unsaved ? "Lesson kept" : "Keep this lesson", `#${packed}`);
  keep.onclick = () => drafts.update(keepLink(packed));
  place?.append(keep);
}

/** @param {Store} store */
export function startAdding(store) {
  const offerAdding = () =>
    document.documentElement.classList.toggle("writing-lesson", drafts.state.begun || !isBlank(drafts.state.draft));
  offerAdding();
  drafts.subscribe(offerAdding);
  onAction("add-step", (_, { detail }) => detail < 2 && add(store));
  addEventListener("storage", ({ key }) => (key ?? KEY) === KEY && drafts.set({})); // clearing names no key
  addEventListener("pageshow", () => drafts.set({})); // a page that comes back by Back has missed those events
  addEventListener("beforeunload", (event) => drafts.state.unsaved && event.preventDefault());
  store.subscribe((now, before) => {
    if (now.page === before.page) {
      return void (now.gesture !== before.gesture && !drafts.state.retaking && hideBanner());
    }
    hideBanner();
    if (now.page?.lesson && now.current?.values.lesson === "link") offerLinked(before.opening?.hash.slice(1) ?? "");
    if (drafts.state.retaking && now.page?.view && now.page.view.name !== EDITOR_VIEW) offerRetake(store);
  });
}
