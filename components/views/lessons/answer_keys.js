// @ts-check
// Finds the lesson that answer sheets name, among all those that this browser has or can download.

import { drafts } from "../../../assets/scripts/drafts/store.js";
import { same } from "../../../assets/scripts/drafts/stored.js";
import { ask } from "./requests.js";

/** @import { AnswerKey, HandedFile, LessonRequest } from "../../../assets/scripts/protocol.d.ts" */
/** @typedef {{ label: string, request: Partial<LessonRequest> }} Source */
/** @typedef {{ label: string, key: AnswerKey, isFile: boolean }} Found */

/** @param {AnswerKey} key */
export const outOf = (key) => key.questions.filter((one) => one.correct || one.expected).length;

/** @type {(files: HandedFile[], digests: string[]) => Promise<Source[]>} */
async function sources(files, digests) {
  const site = (await ask({ task: "list" })).listing?.lessons.filter(({ digest }) => digests.includes(digest)) ?? [];
  const { draft, earlier, links, linked } = drafts.state;
  const link = (/** @type {string} */ packed) => ({ name: "link", packed });
  return [
    ...files.map(({ name, content }) => ({ label: `the file ${name}`, request: { file: content } })),
    { label: "your draft", request: { draft } },
    ...earlier.map((draft, k) => ({ label: `your earlier draft ${k + 1}`, request: { draft } })),
    ...links.map((packed, k) => ({ label: `your kept link ${k + 1}`, request: link(packed) })),
    ...linked ? [{ label: "the link that you opened", request: link(linked) }] : [],
    ...site.map(({ name }) => ({ label: `this site’s lesson ${name}`, request: { name } })),
  ];
}

/** Each different key, the likeliest first, and what kept a lesson from giving one. The commonest digest comes first.
 * @type {(files: HandedFile[], digests: string[]) => Promise<{ found: Found[], problems: string[] }>} */
export async function findKeys(files, digests) {
  /** @type {[Found[], string[]]} */
  const [found, problems] = [[], []];
  for (const { label, request } of await sources(files, digests)) {
    const { key, refusal } = await ask({ task: "answer_key", digests, ...request });
    const isFile = "file" in request;
    if (key && !found.some((other) => same(other.key, key))) found.push({ label, key, isFile });
    if (refusal && !request.packed) problems.push(`The sheets cannot be marked with ${label}. ${refusal}`);
    else if (isFile && !key && digests.length) problems.push(`No sheet answers the questions of ${label}.`);
  }
  const preferred = [...found.filter((one) => one.isFile).map((one) => one.key.digest), ...digests];
  const rank = (/** @type {Found} */ { key }) => 2 * preferred.indexOf(key.digest) + (outOf(key) ? 0 : 1);
  return { found: found.toSorted((a, b) => rank(a) - rank(b)), problems };
}
