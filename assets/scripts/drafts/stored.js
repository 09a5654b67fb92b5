// @ts-check
// What localStorage holds of the editor, as text: { format, title, about, step, ids, earlier, filed, links }.

/** @import { DraftStep } from "../protocol.d.ts" */
/** @typedef {{ title: string, about?: string, step: DraftStep[] }} Draft in the lesson file's own keys */
/**
 * @typedef {object} Stored
 * @property {Draft} draft
 * @property {string[]} ids one for each of its steps, by which every tab knows the step wherever it moves
 * @property {Draft[]} earlier the drafts that others replaced, the latest first
 * @property {string[]} filed the fingerprints of the drafts that came from a file or were downloaded
 * @property {string[]} links the lessons that the user keeps, as their links pack them, the latest first
 */

const FORMAT = 1;

/** @type {Draft} */
export const BLANK = { title: "My lesson", step: [] };

/** @type {Stored} */
export const EMPTY = { draft: BLANK, ids: [], earlier: [], filed: [], links: [] };

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Draft} draft */
export const isBlank = ({ title, about, step }) => !step.length && !about && ["", BLANK.title].includes(title);

/** The FNV-1a hash of what a file would say, so empty keys and the order of keys do not count.
 * @param {Draft | DraftStep} content */
export function fingerprint(content) {
  const text = JSON.stringify(content, (_, value) => {
    if (value?.constructor !== Object) return value;
    return Object.entries(value).filter(([, one]) => one !== "" && one !== null).sort(([a], [b]) => (a < b ? -1 : 1));
  });
  let hash = 0x811c9dc5;
  for (let k = 0; k < text.length; k++) hash = Math.imul(hash ^ text.charCodeAt(k), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** @param {Stored} stored */
export const storedText = ({ draft, ids, earlier, filed, links }) =>
  JSON.stringify({ format: FORMAT, ...draft, ids, earlier, filed, links });

/** @param {Draft} draft */
const isDraft = ({ title, step }) =>
  typeof title === "string" && step.every(({ controls }) => Array.isArray(controls ?? []));

/** Null if the text is damaged, or of another format.
 * @type {(text: string) => Stored | null} */
export function storedIn(text) {
  try {
    const { format, ids = [], earlier = [], filed = [], links = [], ...draft } = JSON.parse(text);
    if (format !== FORMAT || ![ids, earlier, filed, links].every(Array.isArray)) return null;
    if (![draft, ...earlier].every(isDraft)) return null;
    // Every tab must give the same id to a step that has none.
    const named = /** @type {Draft} */ (draft).step.map((step, k) => ids[k] ?? `${k}-${fingerprint(step)}`);
    return { draft, ids: named, earlier, filed, links };
  } catch {
    return null;
  }
}

/** `ours`, with what `theirs` has added to `base` or taken from it.
 * @type {<T>(base: T[], ours: T[], theirs: T[]) => T[]} */
function mergedList(base, ours, theirs) {
  const has = (/** @type {unknown[]} */ list, /** @type {unknown} */ item) => list.some((one) => same(one, item));
  const added = theirs.filter((one) => !has(base, one) && !has(ours, one));
  return [...added, ...ours.filter((one) => has(theirs, one) || !has(base, one))];
}

/** Two tabs have each gone on from `base`. Our draft stays open, and theirs becomes an earlier one.
 * @type {(base: Stored, ours: Stored, theirs: Stored) => Stored} */
export function merged(base, ours, theirs) {
  const [inBase, inOurs, inTheirs] = [base, ours, theirs].map(({ draft, earlier }) => [draft, ...earlier]);
  return {
    draft: ours.draft,
    ids: ours.ids,
    earlier: mergedList(inBase, inOurs, inTheirs).filter((one) => !isBlank(one) && !same(one, ours.draft)),
    filed: mergedList(base.filed, ours.filed, theirs.filed),
    links: mergedList(base.links, ours.links, theirs.links),
  };
}
