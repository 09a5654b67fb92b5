// @ts-check
// The list of the site's lessons.

import { button, make, ROOT } from "../../dom.js";

/** @import { ListedLesson } from "../../protocol.d.ts" */
/** @typedef {Record<string, (lesson: ListedLesson) => void>} Actions by their buttons' labels */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(lesson: ListedLesson, actions: Actions) => HTMLElement} */
export function lessonCard(lesson, actions) {
  const { title, about, minutes, steps, problem } = lesson;
  if (problem) return make("article", {}, make("h3", {}, title), make("p.warning", {}, problem));
  const length = [counted(steps.length, "step"), minutes ? counted(Math.ceil(minutes), "minute") : ""];
  const start = `Start the ${lesson.built_in ? title.toLowerCase() : `lesson “${title}”`}`;
  const items = steps.map(({ title, kind, address }) =>
    make("li", {}, make("a", { href: ROOT + address }, title), kind && make("span.help", {}, ` (${kind})`))
  );
  const tools = Object.entries(actions).map(([label, act]) =>
    Object.assign(button(label, ({ detail }) => detail < 2 && act(lesson)), { ariaLabel: `${label}: ${title}` })
  );
  return make(
    "article",
    { "data-lesson": lesson.name },
    make("h3", {}, title),
    about && make("p", {}, about),
    make("a.start", { href: ROOT + steps[0].address }, start),
    make("details", {}, make("summary", {}, length.filter(Boolean).join(", ")), make("ol", {}, ...items)),
    make("div.tools", {}, ...tools),
  );
}
