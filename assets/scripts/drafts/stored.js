// @ts-check
// What localStorage holds of the editor, as text: { format, title, about, step, ids, earlier, filed, links }.

/** @import { DraftStep } from "../protocol.d.ts" */
/** @typedef {DraftStep & { aside?: DraftStep | null }} Step `aside` keeps what was written for other kinds of question */
/** @typedef {{ title: string, about?: string, step: Step[] }} Draft in the lesson file's own keys */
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

/** As a file or the server has it.
 * @type {(step: Step) => DraftStep} */
export const withoutAside = ({ aside: _, ...step }) => step;

/** Stored fingerprints count the first release's unset keys, such as `minutes: 0`, so only later ones may join this.
 * @type {(entry: [string, unknown]) => boolean} */
function isInFile([key, value]) {
  if (key === "aside") return typeof value === "string"; // a link to compare can have any name
  if (key === "markdown" || key === "show_plot") return Boolean(value);
  return value !== "" && value !== null && !(key === "choices" && same(value, []));
}

/** The FNV-1a hash of what a file would say, so empty keys and the order of keys do not count.
 * @param {Draft | DraftStep} content */
export function fingerprint(content) {
  const text = JSON.stringify(content, (_, value) => {
    if (!isTable(value)) return value;
    return Object.entries(value).filter(isInFile).sort(([a], [b]) => (a < b ? -1 : 1));
  });
  let hash = 0x811c9dc5;
  for (let k = 0; k < text.length; k++) hash = Math.imul(hash ^ text.charCodeAt(k), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** @param {Stored} stored */
export const storedText = ({ draft, ids, earlier, filed, links }) =>
  JSON.stringify({ format: FORMAT, ...draft, ids, earlier, filed, links });

/** @typedef {(value: unknown) => boolean} Test */

/** @type {(value: unknown) => value is Record<string, unknown>} */
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {Test} */
const isText = (value) => typeof value === "string";

/** @type {Test} */
const isSwitch = (value) => typeof value === "boolean";

/** @type {Test} */
const isTyped = (value) => isText(value) || Number.isFinite(value);

/** @type {(test: Test) => Test} */
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);

/** @type {(test: Test) => Test} */
const orNull = (test) => (value) => value === null || test(value);

/** @type {(value: unknown, tests: Record<string, Test>) => boolean} */
const fits = (value, tests) =>
  isTable(value) && Object.entries(value).every(([key, one]) => Object.hasOwn(tests, key) && tests[key](one));

/** @type {Record<keyof Step, Test>} */
const STEP = {
  title: isText,
  link: isText,
  markdown: isSwitch,
  says: isText,
  asks: isText,
  takes: isText,
  choices: listOf(isText),
  correct: orNull(Number.isInteger),
  answer: isText,
  check: isText,
  expected: orNull(isTyped),
  within: orNull(isTyped),
  within_percent: orNull(isTyped),
  show_plot: isSwitch,
  hide_readouts: orNull(isSwitch),
  panel: isText,
  controls: orNull(listOf(isText)),
  action: isText,
  minutes: isTyped,
  compare: (value) => isTable(value) && Object.values(value).every(isText),
  aside: (value) => fits(value, STEP),
};

/** @param {Draft} draft */
const isDraft = (draft) =>
  fits(draft, { title: isText, about: isText, step: listOf((step) => fits(step, STEP)) }) &&
  "title" in draft && "step" in draft;

/** Null if the text is damaged, or of another format.
 * @type {(text: string) => Stored | null} */
export function storedIn(text) {
  try {
    const { format, ids = [], earlier = [], filed = [], links = [], ...draft } = JSON.parse(text);
    if (format !== FORMAT || ![ids, filed, links].every(listOf(isText))) return null;
    if (!Array.isArray(earlier) || ![draft, ...earlier].every(isDraft)) return null;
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
