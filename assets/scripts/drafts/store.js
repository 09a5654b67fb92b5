// @ts-check
// The lesson that the user is writing. It outlasts every view, and localStorage carries it to reloads and other tabs.

import { BaseStore } from "../core/store.js";

/** @import { DraftStep, LessonReply, Listing, Review } from "../protocol.d.ts" */
/** @typedef {{ title: string, about?: string, step: DraftStep[] }} Draft in the lesson file's own keys */
/**
 * @typedef {object} Editor
 * @property {Draft} draft
 * @property {Draft[]} earlier the drafts that others replaced, the latest first
 * @property {boolean} unsaved the browser would not store them
 * @property {number} editing the index of the step whose form is open, or -1
 * @property {{ step: DraftStep, index: number }[]} removed the latest first
 * @property {Retake | null} retaking the link whose settings are being chosen anew, on its view
 * @property {string} linked the last lesson that came in a link, as it is packed there
 * @property {string} previewed the draft, as its last preview packed it
 * @property {Listing | null} listing
 * @property {Record<string, Review>} reviews by their steps' JSON
 * @property {{ draft: Draft, reply?: LessonReply } | null} written
 * @property {Draft | null} arriving a file's lesson, while its steps are reviewed
 */
/** @typedef {{ step: DraftStep, other?: string }} Retake the step's own link, or one under `compare` */
/** @typedef {(editor: Editor) => Editor} Edit */

export const KEY = "ensemble-lab-draft";
const FORMAT = 1; // of what is stored: { format, title, about, step, earlier }

/** @type {Draft} */
export const BLANK = { title: "My lesson", step: [] };

/** @type {Editor} */
export const NOTHING = {
  draft: BLANK,
  earlier: [],
  unsaved: false,
  editing: -1,
  removed: [],
  retaking: null,
  linked: "",
  previewed: "",
  listing: null,
  reviews: {},
  written: null,
  arriving: null,
};

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {(step: DraftStep) => Edit} */
export const addStep = (step) => (editor) => (
  { ...editor, draft: { ...editor.draft, step: [...editor.draft.step, step] }, editing: editor.draft.step.length }
);

/** A key that is emptied goes, as in the file.
 * @type {(index: number, keys: DraftStep) => Edit} */
export const editStep = (index, keys) => (editor) => {
  const changed = (/** @type {DraftStep} */ old) =>
    Object.fromEntries(Object.entries({ ...old, ...keys }).filter(([, value]) => value !== "" && value !== null));
  const step = editor.draft.step.map((old, k) => (k === index ? changed(old) : old));
  return { ...editor, draft: { ...editor.draft, step } };
};

/** Another tab may have moved the step meanwhile. If it is gone, it is added again.
 * @type {(retake: Retake, link: string) => Edit} */
export const relink = ({ step, other }, link) => (editor) => {
  const keys = other === undefined ? { link } : { compare: { ...step.compare, [other]: link } };
  const { editing, draft } = editor;
  const index = same(draft.step[editing], step) ? editing : draft.step.findIndex((one) => same(one, step));
  return index < 0 ? addStep({ ...step, ...keys })(editor) : { ...editStep(index, keys)(editor), editing: index };
};

/** @param {Draft} draft */
const isDraft = ({ title, step }) =>
  typeof title === "string" && step.every(({ controls }) => Array.isArray(controls ?? []));

/** @type {(text: string) => Pick<Editor, "draft" | "earlier"> | null} */
function parsed(text) {
  try {
    const { format, earlier = [], ...draft } = JSON.parse(text);
    return format === FORMAT && [draft, ...earlier].every(isDraft) ? { draft, earlier } : null;
  } catch {
    return null;
  }
}

/** @extends {BaseStore<Editor>} */
export class DraftStore extends BaseStore {
  #storage;
  /** @type {string | null} */
  #stored = null; // as this tab last read or wrote it

  /** @param {() => Pick<Storage, "getItem" | "setItem">} storage even naming it throws, where it is denied */
  constructor(storage) {
    super(NOTHING);
    this.#storage = storage;
  }

  /** An edit applies to what is stored now, so that two tabs both keep their steps.
   * @override
   * @param {Edit} edit */
  update(edit) {
    super.update((editor) => {
      const before = editor.unsaved ? editor : this.#loaded(editor);
      const now = edit(before);
      if (now.draft === before.draft && now.earlier === before.earlier) return now;
      // When room is short, the draft itself comes first.
      return { ...now, unsaved: !this.#saved(now.draft, now.earlier) && !this.#saved(now.draft, []) };
    });
  }

  /** @type {Edit} */
  #loaded(editor) {
    try {
      const text = this.#storage().getItem(KEY);
      if (text === null || text === this.#stored) return editor;
      const found = parsed(text);
      // A later release may have written it, so it is put aside and not written over.
      if (!found) this.#storage().setItem(`${KEY}-unread`, text);
      this.#stored = text;
      return { ...editor, ...found };
    } catch {
      return editor;
    }
  }

  /** @type {(draft: Draft, earlier: Draft[]) => boolean} */
  #saved(draft, earlier) {
    const text = JSON.stringify({ format: FORMAT, ...draft, earlier });
    try {
      this.#storage().setItem(KEY, text);
    } catch {
      return false;
    }
    this.#stored = text;
    return true;
  }
}

export const drafts = new DraftStore(() => localStorage);
