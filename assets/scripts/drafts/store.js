// @ts-check
// The lesson that the user is writing. It outlasts every view, and localStorage carries it to reloads and other tabs.

import { BaseStore } from "../core/store.js";
import { EMPTY, merged, same, storedIn, storedText } from "./stored.js";

/** @import { DraftStep, LessonReply, ListedLesson, Listing, Review } from "../protocol.d.ts" */
/** @import { Draft, Step, Stored } from "./stored.js" */
/** @typedef {Stored & InTab} Editor */
/**
 * @typedef {object} InTab
 * @property {boolean} unsaved the browser does not hold the stored fields as this tab has them
 * @property {boolean} begun the user has set out to choose a step's view, even if the draft is still blank
 * @property {number} editing the index of the step whose form is open, or -1
 * @property {{ step: DraftStep, index: number }[]} removed the latest first
 * @property {Retake | null} retaking the link whose settings are being chosen anew, on its view
 * @property {string} linked the last lesson that came in a link, as it is packed there
 * @property {string} previewed the draft, as its last preview packed it
 * @property {Listing | null} listing
 * @property {Record<string, ListedLesson>} listedLinks by their packed text
 * @property {Record<string, Review>} reviews by their steps' JSON
 * @property {{ draft: Draft, reply?: LessonReply } | null} written
 * @property {Draft | null} arriving a file's lesson, while its steps are reviewed
 */
/** @typedef {{ id: string, step: DraftStep, other?: string }} Retake the step's own link, or one under `compare` */
/** @typedef {(editor: Editor) => Editor} Edit */

export const KEY = "ensemble-lab-draft";

/** @type {Editor} */
export const NOTHING = {
  ...EMPTY,
  unsaved: false,
  begun: false,
  editing: -1,
  removed: [],
  retaking: null,
  linked: "",
  previewed: "",
  listing: null,
  listedLinks: {},
  reviews: {},
  written: null,
  arriving: null,
};

// crypto.randomUUID needs https, which a classroom's laptop lacks.
export const newId = () => Math.random().toString(36).slice(2);

/** @type {(step: DraftStep) => Edit} */
export const addStep = (step) => (editor) => ({
  ...editor,
  draft: { ...editor.draft, step: [...editor.draft.step, step] },
  ids: [...editor.ids, newId()],
  editing: editor.draft.step.length,
});

/** A key that is emptied goes, as in the file.
 * @type {(index: number, keys: Step) => Edit} */
export const editStep = (index, keys) => (editor) => {
  const changed = (/** @type {DraftStep} */ old) =>
    Object.fromEntries(Object.entries({ ...old, ...keys }).filter(([, value]) => value !== "" && value !== null));
  const step = editor.draft.step.map((old, k) => (k === index ? changed(old) : old));
  return { ...editor, draft: { ...editor.draft, step } };
};

/** Another tab may have moved or changed the step meanwhile. If it is gone, it is added again.
 * @type {(retake: Retake, link: string) => Edit} */
export const relink = ({ id, step, other }, link) => (editor) => {
  const index = editor.ids.indexOf(id);
  const { compare } = editor.draft.step[index] ?? step;
  const keys = other === undefined ? { link } : { compare: { ...compare, [other]: link } };
  return index < 0 ? addStep({ ...step, ...keys })(editor) : { ...editStep(index, keys)(editor), editing: index };
};

/** @type {(packed: string) => Edit} */
export const keepLink = (packed) => (editor) =>
  editor.links.includes(packed) ? editor : { ...editor, links: [packed, ...editor.links] };

/** What another tab has stored. The open form follows its step, and closes if that is gone.
 * @type {(found: Stored) => Edit} */
const take = (found) => (editor) => {
  const replaced = !same(found.draft, editor.draft) && found.earlier.some((one) => same(one, editor.draft));
  const editing = found.ids.indexOf(editor.ids[editor.editing]);
  return { ...editor, ...found, editing, removed: replaced ? [] : editor.removed };
};

const STORED_FIELDS = /** @type {(keyof Stored)[]} */ (Object.keys(EMPTY));

/** @extends {BaseStore<Editor>} */
export class DraftStore extends BaseStore {
  #storage;
  /** @type {string | null} */
  #text = null; // as this tab last read or wrote it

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
      return STORED_FIELDS.every((field) => now[field] === before[field]) ? now : this.#saved(now);
    });
  }

  /** @type {Edit} */
  #loaded(editor) {
    try {
      const text = this.#storage().getItem(KEY);
      if (text === this.#text) return editor;
      const found = text === null ? null : storedIn(text);
      if (!found && this.#text === null) return editor;
      this.#text = found && text;
      // If what was stored has been cleared or damaged, this tab has the only copy.
      return found ? take(found)(editor) : { ...editor, unsaved: true };
    } catch {
      return editor;
    }
  }

  /** All is stored or nothing is, so short room never costs what was stored before.
   * @type {Edit} */
  #saved(editor) {
    try {
      const now = { ...editor, ...this.#withUnseen(editor), unsaved: false };
      const text = storedText(now);
      this.#storage().setItem(KEY, text);
      this.#text = text;
      return now;
    } catch {
      return { ...editor, unsaved: true };
    }
  }

  /** Others may have written while this tab had changes that it could not store.
   * @type {(ours: Stored) => Stored} */
  #withUnseen(ours) {
    const storage = this.#storage();
    const text = storage.getItem(KEY);
    if (text === null || text === this.#text) return ours;
    const theirs = storedIn(text);
    if (theirs) return merged(storedIn(this.#text ?? "") ?? EMPTY, ours, theirs);
    // A later release may have written it, so it is put aside and not written over.
    let aside = `${KEY}-unread`;
    for (let n = 2; (storage.getItem(aside) ?? text) !== text; n++) aside = `${KEY}-unread-${n}`;
    storage.setItem(aside, text);
    return ours;
  }
}

export const drafts = new DraftStore(() => localStorage);
