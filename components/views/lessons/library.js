// @ts-check
// The list of lessons: those that came in links, and the site's own.

import { make, ROOT } from "../../../assets/scripts/dom.js";
import { singleButton } from "./fields.js";

/** @import { Editor } from "../../../assets/scripts/drafts/store.js" */
/** @import { ListedLesson } from "../../../assets/scripts/protocol.d.ts" */
/** @typedef {Record<string, (lesson: ListedLesson, packed: string) => void>} Actions by their buttons' labels */

const UNKEPT = "From the link that you opened. It is not stored on this site, or in this browser until you keep it.";
const KEPT = "From a link, and kept in this browser. A browser can clear its storage, so download it to be safe.";
const UNSTORED = "This browser is not storing changes, so download the lesson before you reload or close this tab.";

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The lessons from links that the list shows, as they are packed.
 * @type {(editor: Editor) => string[]} */
export const linksIn = ({ linked, links }) => (linked && !links.includes(linked) ? [linked, ...links] : links);

/** @type {(editor: Editor, actions: import("./actions.js").Actions) => HTMLElement[]} */
export function lessonCards(editor, { onListed, onKept, onUnkept }) {
  const { links, listedLinks, listing, unsaved } = editor;
  const fromLinks = linksIn(editor).filter((packed) => Object.hasOwn(listedLinks, packed)).map((packed) => {
    const [lesson, kept] = [listedLinks[packed], links.includes(packed)];
    if (lesson.problem) return card(lesson, kept ? onKept : {}, packed);
    if (!kept) return card(lesson, { ...onUnkept, ...onListed }, packed, make("p.help", {}, UNKEPT));
    const note = unsaved ? make("p.warning", { role: "alert" }, UNSTORED) : make("p.help", {}, KEPT);
    return card(lesson, { ...onListed, ...onKept }, packed, note);
  });
  return [...fromLinks, ...listing?.lessons.map((lesson) => card(lesson, lesson.problem ? {} : onListed)) ?? []];
}

/** @type {(lesson: ListedLesson, actions: Actions, packed?: string, note?: HTMLElement) => HTMLElement} */
function card(lesson, actions, packed = "", note) {
  const href = (/** @type {number} */ index) =>
    `${ROOT}?lesson=${encodeURIComponent(lesson.name)}&step=${index + 1}${packed && `#${packed}`}`;
  const { title, about, minutes, steps, problem } = lesson;
  const buttons = Object.entries(actions).map(([label, act]) =>
    Object.assign(singleButton(label, () => act(lesson, packed)), { ariaLabel: `${label}: ${title}` })
  );
  const tools = buttons.length ? make("div.tools", {}, ...buttons) : "";
  if (problem) return make("article", {}, make("h3", {}, title), make("p.warning", {}, problem), tools);
  const length = [counted(steps.length, "step"), minutes ? counted(Math.ceil(minutes), "minute") : ""];
  const start = `Start the ${lesson.built_in ? title.toLowerCase() : `lesson “${title}”`}`;
  const items = steps.map(([title, kind], index) =>
    make("li", {}, make("a", { href: href(index) }, title), kind && make("span.help", {}, ` (${kind})`))
  );
  return make(
    "article",
    { "data-lesson": lesson.name },
    make("h3", {}, title),
    note ?? "",
    about && make("p", {}, about),
    make("a.start", { href: href(0) }, start),
    make("details", {}, make("summary", {}, length.filter(Boolean).join(", ")), make("ol", {}, ...items)),
    tools,
  );
}
