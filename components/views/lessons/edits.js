// @ts-check
// How the draft changes, and what is to be asked about it. Nothing here touches the page or the network.

import { editStep, newId } from "../../../assets/scripts/drafts/store.js";
import { fingerprint, isBlank, same } from "../../../assets/scripts/drafts/stored.js";

/** @import { Edit, Editor } from "../../../assets/scripts/drafts/store.js" */
/** @import { Draft, Step } from "../../../assets/scripts/drafts/stored.js" */
/** @import { DraftStep, LessonReply, LessonRequest, Review } from "../../../assets/scripts/protocol.d.ts" */

/** @type {(keys: Partial<Draft>) => Edit} */
export const editLesson = (keys) => (editor) => ({ ...editor, draft: { ...editor.draft, ...keys } });

/** The open form follows its step.
 * @type {(editor: Editor, step: DraftStep[]) => Editor} */
function rearranged(editor, step) {
  const ids = step.map((one) => editor.ids[editor.draft.step.indexOf(one)] ?? newId());
  return { ...editLesson({ step })(editor), ids, editing: ids.indexOf(editor.ids[editor.editing]) };
}

/** For the step with this id, wherever another tab has moved it. Nothing happens if it is gone.
 * @type {(id: string, edit: (index: number) => Edit) => Edit} */
export const onStep = (id, edit) => (editor) => editor.ids.includes(id) ? edit(editor.ids.indexOf(id))(editor) : editor;

/** @type {(id: string, change: (step: Step) => Step) => Edit} */
export const editStepById = (id, change) =>
  onStep(id, (index) => (editor) => editStep(index, change(editor.draft.step[index]))(editor));

/** @type {(index: number) => Edit} */
export const toggleStep = (index) => (editor) => ({ ...editor, editing: editor.editing === index ? -1 : index });

/** @type {(from: number, to: number) => Edit} */
export const moveStep = (from, to) => (editor) => {
  const { step } = editor.draft;
  return step[from] && step[to] ? rearranged(editor, step.toSpliced(from, 1).toSpliced(to, 0, step[from])) : editor;
};

/** @type {(index: number) => Edit} */
export const removeStep = (index) => (editor) => {
  const { draft: { step }, removed } = editor;
  if (!step[index]) return editor;
  return { ...rearranged(editor, step.toSpliced(index, 1)), removed: [{ step: step[index], index }, ...removed] };
};

/** Whatever was edited since the removal stays.
 * @type {Edit} */
export function restoreStep(editor) {
  const [last, ...removed] = editor.removed;
  return last ? { ...rearranged(editor, editor.draft.step.toSpliced(last.index, 0, last.step)), removed } : editor;
}

/** The draft that gives way is kept, so replacing it with an earlier one is also the undo.
 * @type {(draft: Draft) => Edit} */
export const replaceDraft = (draft) => (editor) => {
  const earlier = [editor.draft, ...editor.earlier.filter((one) => !same(one, editor.draft))]
    .filter((one) => !isBlank(one) && !same(one, draft));
  return { ...editor, draft, ids: draft.step.map(newId), earlier, editing: -1, removed: [] };
};

/** Only the user deletes a draft.
 * @type {(draft: Draft) => Edit} */
export const deleteEarlier = (draft) => (editor) => (
  { ...editor, earlier: editor.earlier.filter((one) => !same(one, draft)) }
);

/** @type {(draft: Draft, index: number) => Edit} */
export const restoreEarlier = (draft, index) => (editor) => (
  { ...editor, earlier: deleteEarlier(draft)(editor).earlier.toSpliced(index, 0, draft) }
);

/** @type {(editor: Editor, draft: Draft) => boolean} */
export const isFiled = ({ filed }, draft) => filed.includes(fingerprint(draft));

/** @type {(draft: Draft) => Edit} */
export const markFiled = (draft) => (editor) =>
  isFiled(editor, draft) ? editor : { ...editor, filed: [...editor.filed, fingerprint(draft)] };

/** @type {(packed: string) => Edit} */
export const forgetLink = (packed) => (editor) => ({
  ...editor,
  links: editor.links.filter((one) => one !== packed),
  linked: editor.linked === packed ? "" : editor.linked,
});

/** Without a link, the name goes.
 * @type {(name: string, link?: string) => Edit} */
export const setComparison = (name, link) => (editor) => {
  const links = Object.entries({ ...editor.draft.step[editor.editing]?.compare, [name]: link });
  const compare = Object.fromEntries(links.flatMap(([key, text]) => (text === undefined ? [] : [[key, text]])));
  return editStep(editor.editing, { compare })(editor);
};

/** @type {(step: DraftStep) => string} */
export function freeName({ compare = {} }) {
  for (let n = 1;; n++) {
    const name = n > 1 ? `other${n}` : "other";
    if (!Object.hasOwn(compare, name)) return name;
  }
}

/** What is no number stays as it was typed, and the server says so.
 * @param {string} text */
export function numberIn(text) {
  const plain = text.trim().replace(/^(\d*),(\d{1,2}|\d{4,})$|^(0?),(\d{3})$/, "$1$3.$2$4"); // 1,000 could be either
  return plain && Number.isFinite(Number(plain)) ? Number(plain) : text.trim();
}

/** An address pasted from this site becomes a view and its settings.
 * @type {(text: string, site: string) => string} */
export const linkIn = (text, site) =>
  text.trim().startsWith(site) ? text.trim().slice(site.length).replace(/^(?=\?|$)/, "start") : text;

/** @type {(editor: Editor, step?: DraftStep) => Review | undefined} */
export const reviewOf = ({ reviews }, step) => step && reviews[JSON.stringify(step)];

/** @type {(index: number, name: string | undefined, text: string) => string} */
export const problemText = (index, name, text) => `Step ${index + 1}${name ? `, ${name}` : ""}: ${text}`;

/** They name the editor's fields, or for a file its keys.
 * @type {(editor: Editor, draft: Draft, ofFile?: boolean) => { index: number, text: string }[]} */
export const problemsIn = (editor, { step }, ofFile = false) =>
  step.flatMap((one, index) => {
    const { problems = {}, labels = {} } = reviewOf(editor, one) ?? {};
    return Object.entries(problems)
      .map(([key, text]) => ({ index, text: problemText(index, ofFile ? key : labels[key], text) }));
  });

/** Whether only computing can tell if it has a problem.
 * @param {DraftStep} step */
export const namesValues = ({ check, says, asks, answer, choices }) =>
  Boolean(check) || [says, asks, answer, choices].join().includes("{{");

/** For a preview, which an unknown {{name}} would end. It shows as [name?].
 * @type {(editor: Editor) => Draft} */
export function withoutUnknownNames(editor) {
  const step = editor.draft.step.map((one) => {
    const { problems = {}, unknown = [] } = reviewOf(editor, one) ?? {};
    const marked = (text = "") => unknown.reduce((now, name) => now.replaceAll(name, `[${name.slice(2, -2)}?]`), text);
    const [says, asks, answer] = [one.says, one.asks, one.answer].map(marked);
    const unchecked = problems.check ? { check: "", takes: "number" } : {};
    return { ...one, says, asks, answer, choices: (one.choices ?? []).map(marked), ...unchecked };
  });
  return { ...editor.draft, step };
}

/** One step at a time, so that no request is long and the user's own come between.
 * @type {(editor: Editor) => LessonRequest | null} */
export function nextQuestion(editor) {
  const { draft, editing, written, arriving } = editor;
  const open = draft.step[editing];
  const unseen = [...arriving?.step ?? [], ...draft.step].find((step) => !reviewOf(editor, step));
  if (open && !reviewOf(editor, open)?.readouts) {
    return { task: "review", step: open, readouts: Boolean(reviewOf(editor, open)) };
  }
  if (written?.draft !== draft && !isBlank(draft)) return { task: "write", draft };
  return unseen ? { task: "review", step: unseen } : null;
}

/** @type {Review} */
const FAILED = {
  problems: { "": "it could not be checked. Change it, or reload the page, to try again." },
  view: "",
  panels: [],
  controls: [],
  plays: false,
  readouts: [],
  labels: {},
  readings: {},
  unknown: [],
  accepted: "",
  gives_away: null,
};

/** A reply never changes the draft.
 * @type {(request: LessonRequest, reply?: LessonReply) => Edit} */
export const answered = ({ task, draft, step }, reply) => (editor) => {
  if (task === "write") return { ...editor, written: { draft: /** @type {Draft} */ (draft), reply } };
  const steps = [...editor.draft.step, ...editor.arriving?.step ?? []].map((one) => JSON.stringify(one));
  const kept = Object.entries(editor.reviews).filter(([key]) => steps.includes(key));
  return { ...editor, reviews: { ...Object.fromEntries(kept), [JSON.stringify(step)]: reply?.review ?? FAILED } };
};
