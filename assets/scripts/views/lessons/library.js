// @ts-check
// The list of the site's lessons.

import { make, ROOT } from "../../dom.js";
import { singleButton } from "./fields.js";

/** @import { ListedLesson } from "../../protocol.d.ts" */
/** @typedef {Record<string, (lesson: ListedLesson) => void>} Actions by their buttons' labels */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(lesson: ListedLesson, actions: Actions, packed: string) => HTMLElement} */
export function lessonCard(lesson, actions, packed) {
  const inLink = lesson.name === "link";
  const href = (/** @type {string} */ address) => ROOT + address + (inLink ? `#${packed}` : "");
  const { title, about, minutes, steps, problem } = lesson;
  if (problem) return make("article", {}, make("h3", {}, title), make("p.warning", {}, problem));
  const length = [counted(steps.length, "step"), minutes ? counted(Math.ceil(minutes), "minute") : ""];
  const start = `Start the ${lesson.built_in ? title.toLowerCase() : `lesson “${title}”`}`;
  const items = steps.map(({ title, kind, address }) =>
    make("li", {}, make("a", { href: href(address) }, title), kind && make("span.help", {}, ` (${kind})`))
  );
  const tools = Object.entries(actions).map(([label, act]) =>
    Object.assign(singleButton(label, () => act(lesson)), { ariaLabel: `${label}: ${title}` })
  );
  return make(
    "article",
    { "data-lesson": lesson.name },
    make("h3", {}, title),
    inLink ? make("p.help", {}, "From the link that you opened. It is not stored on this site.") : "",
    about && make("p", {}, about),
    make("a.start", { href: href(steps[0].address) }, start),
    make("details", {}, make("summary", {}, length.filter(Boolean).join(", ")), make("ol", {}, ...items)),
    make("div.tools", {}, ...tools),
  );
}
