// @ts-check
// The list of lessons: those that came in links, and the site's own.

import { counted, make, one, save } from "../../../assets/scripts/dom.js";
import { drafts, keepLink } from "../../../assets/scripts/drafts/store.js";
import { adopt, fetchPage, filename, offerUndo, refuse, replace, stepAddress } from "./actions.js";
import { forgetLink } from "./edits.js";
import { namedButton } from "./fields.js";
import { ask } from "./requests.js";
import { showLink } from "./sharing.js";
import { studentButtons } from "./student_copy.js";

/** @import { Draft } from "../../../assets/scripts/drafts/stored.js" */
/** @import { ListedLesson } from "../../../assets/scripts/protocol.d.ts" */

const UNKEPT = "From the link that you opened. It is not stored on this site, or in this browser until you keep it.";
const KEPT = "From a link, and kept in this browser. A browser can clear its storage, so download it to be safe.";
const UNSTORED = "This browser is not storing changes, so download the lesson before you reload or close this tab.";
const PUBLIC = "Students can still open the lesson itself on this site. For marks that count, edit a copy.";

/** @type {Set<string>} */
const asked = new Set();

/** @param {string} packed */
async function listLink(packed) {
  if (asked.has(packed)) return;
  asked.add(packed);
  const [lesson] = (await ask({ task: "list", packed })).listing?.lessons ?? [];
  if (lesson) drafts.update((now) => ({ ...now, listedLinks: { ...now.listedLinks, [packed]: lesson } }));
  else asked.delete(packed);
}

export function drawLibrary() {
  const { linked, links, listedLinks, listing } = drafts.state;
  const shown = linked && !links.includes(linked) ? [linked, ...links] : links;
  one('[data-slot="library"]').replaceChildren(
    ...shown.filter((packed) => Object.hasOwn(listedLinks, packed)).map((packed) => card(listedLinks[packed], packed)),
    ...listing?.lessons.map((lesson) => card(lesson, "")) ?? [],
  );
  shown.forEach(listLink);
}

/** By their buttons' labels.
 * @type {(lesson: ListedLesson, packed: string) => Record<string, () => unknown>} */
function actionsOn({ name, title, problem }, packed) {
  const stem = packed ? filename(title) : name;

  async function fetched() {
    const reply = await ask({ task: "open", name, packed });
    refuse(reply.refusal);
    return reply;
  }

  const always = {
    async "Download"() {
      const { file } = await fetched();
      if (file) save(file, `${stem}.toml`);
    },
    async "Edit a copy"() {
      const [over, { draft }] = [drafts.state.draft, await fetched()];
      const copy = `a copy of “${title}”`;
      // The site's own lessons are files; a link's is not.
      if (draft) adopt(() => replace(/** @type {Draft} */ (draft), `Opened ${copy}.`, !packed), copy, over);
    },
    async "Save as an interactive page"() {
      if (!packed) return fetchPage(stem, `?lesson=${encodeURIComponent(name)}`);
      const { file } = await fetched();
      if (file) fetchPage(stem, "", file);
    },
  };
  const keep = () => drafts.update(keepLink(packed));
  const ifKept = {
    "Share a link": () => showLink(stepAddress(name, 0, packed)),
    "Delete"() {
      drafts.update(forgetLink(packed));
      offerUndo(`Deleted the lesson “${title}” from this browser.`, keep);
    },
  };
  if (drafts.state.links.includes(packed)) return problem ? ifKept : { ...always, ...ifKept };
  if (problem) return {};
  return packed ? { "Keep this lesson": keep, ...always } : always;
}

/** @param {string} packed */
function storageNote(packed) {
  if (!drafts.state.links.includes(packed)) return make("p.help", {}, UNKEPT);
  return drafts.state.unsaved ? make("p.warning", { role: "alert" }, UNSTORED) : make("p.help", {}, KEPT);
}

/** @type {(lesson: ListedLesson, packed: string) => HTMLElement} */
function forHomework({ name, title }, packed) {
  const original = { source: { name, packed }, stem: packed ? filename(title) : name };
  const buttons = studentButtons(() => Promise.resolve(original), packed ? undefined : PUBLIC);
  for (const button of buttons) button.ariaLabel = `${button.textContent}: ${title}`;
  const summary = make("summary", {}, "For marked homework");
  const about = make("p.help", {}, "A copy without the answers. Mark its sheets further down this page.");
  return make("details.for-homework", {}, summary, about, make("div.tools", {}, ...buttons));
}

/** `packed` is empty for a lesson of this site.
 * @type {(lesson: ListedLesson, packed: string) => HTMLElement} */
function card(lesson, packed) {
  const { name, title, about, minutes, steps, problem } = lesson;
  const actions = Object.entries(actionsOn(lesson, packed));
  const buttons = actions.map(([label, act]) => namedButton(label, `${label}: ${title}`, act));
  const tools = buttons.length ? make("div.tools", {}, ...buttons) : "";
  const heading = make("h3", {}, title);
  if (problem) return make("article", {}, make("div", {}, heading, make("p.warning", {}, problem), tools));
  const length = [counted(steps.length, "step"), minutes ? counted(Math.ceil(minutes), "minute") : ""];
  const start = { href: stepAddress(name, 0, packed), "aria-label": `Start the lesson “${title}”` };
  const items = steps.map(([title, kind], index) => {
    const link = make("a", { href: stepAddress(name, index, packed) }, title);
    return make("li", {}, link, kind && make("span.help", {}, ` (${kind})`));
  });
  const words = make("div", {}, heading, packed && storageNote(packed), about && make("p", {}, about));
  const ways = make(
    "div",
    {},
    make("a.start", start, "Start the lesson"),
    make("details", {}, make("summary", {}, length.filter(Boolean).join(", ")), make("ol", {}, ...items)),
    tools,
    lesson.is_checked ? forHomework(lesson, packed) : "",
  );
  return make("article", { "data-lesson": name }, words, ways);
}
