// @ts-check
// A student's answers. They are kept in localStorage, in one record for each lesson's digest, which tabs share.

import { BaseStore } from "../core/store.js";

/** @typedef {{ text: string, choice?: number, picture: string }} Answer the picture is a view's name and query */
/**
 * Version 1 of the record has these fields and `version`. Every later release must read it.
 * @typedef {object} Answers
 * @property {string} name the student's
 * @property {Record<number, Answer | undefined>} given by the question's place among the lesson's questions, from 0
 * @property {"never" | "current" | "outdated"} sheet whether it has been saved, and if anything has changed since
 */
/** @typedef {"" | "denied" | "full" | "damaged"} Problem */
/** @typedef {Answers & { digest: string, problem: Problem }} Opened */
/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem">} Place */

export const PREFIX = "ensemble-lab-answers-";
const VERSION = 1;
/** @type {Answers} */
const NONE = { name: "", given: {}, sheet: "never" };

/** @type {Record<Problem, string>} */
export const PROBLEMS = {
  "": "",
  denied: "This browser stores nothing for this page. Save your sheet at Finish before you reload or close it.",
  full: "This browser’s storage is full. Save your sheet at Finish before you reload or close this page.",
  damaged: "Answers that this browser had stored could not be read. Please give the missing ones again.",
};

/** @param {Answer | undefined} answer */
const isAnswer = (answer) =>
  typeof answer?.text === "string" && typeof answer.picture === "string" && /^([\w-]+(\?|$)|$)/.test(answer.picture) &&
  (answer.choice === undefined || (Number.isInteger(answer.choice) && answer.choice > 0));

/** All of a record that can be read, and whether that is the whole of it.
 * @type {(text: string | null) => { found: Answers, whole: boolean }} */
export function answersIn(text) {
  if (text === null) return { found: NONE, whole: true };
  try {
    const { version, name, given, sheet } = JSON.parse(text);
    if (version !== VERSION) return { found: NONE, whole: false };
    const entries = Object.entries(given);
    const sound = entries.filter(([, answer]) => isAnswer(answer));
    const found = {
      name: typeof name === "string" ? name : "",
      given: Object.fromEntries(sound),
      sheet: sheet === "current" || sheet === "outdated" ? sheet : "never",
    };
    return { found, whole: found.name === name && sound.length === entries.length };
  } catch {
    return { found: NONE, whole: false };
  }
}

/** @type {<T extends Partial<Answers>>(answers: T, changes?: Partial<Answers>) => T} */
const amended = (answers, changes) => ({ ...answers, ...changes, given: { ...answers.given, ...changes?.given } });

/** @extends {BaseStore<Opened>} */
export class AnswerStore extends BaseStore {
  #storage;
  /** @type {Map<string, Partial<Answers>>} by digest: the changes that the browser has refused so far */
  #unstored = new Map();
  /** @type {Set<string>} */
  #damaged = new Set();

  /** @param {() => Place} storage even naming it throws, where it is denied */
  constructor(storage) {
    super({ ...NONE, digest: "", problem: "" });
    this.#storage = storage;
  }

  /** Whether closing the page would lose answers that are on no sheet. */
  get atRisk() {
    return [...this.#unstored.values()].some(({ sheet }) => sheet !== "current");
  }

  open(digest = this.state.digest) {
    this.update(() => this.#synced(digest));
  }

  /** Changes apply to what is stored now, so that two tabs both keep their answers.
   * @type {(digest: string) => Opened} */
  #synced(digest) {
    const [key, changes] = [PREFIX + digest, this.#unstored.get(digest)];
    let [answers, problem] = [amended(NONE, changes), /** @type {Problem} */ ("denied")];
    try {
      const storage = this.#storage();
      const text = storage.getItem(key);
      const { found, whole } = answersIn(text);
      answers = amended(found, changes);
      if (!whole) this.#damaged.add(digest);
      if (changes) {
        // A later release may have written it, so it is put aside and not written over.
        if (!whole) storage.setItem(`${key}-unread`, text ?? "");
        storage.setItem(key, JSON.stringify({ version: VERSION, ...answers }));
        this.#unstored.delete(digest);
      } else if (text === null) {
        storage.setItem(`${PREFIX}trial`, ""); // the student should know before the first answer
        storage.removeItem(`${PREFIX}trial`);
      }
      problem = this.#damaged.has(digest) ? "damaged" : "";
    } catch (error) {
      if (error instanceof Error && error.name === "QuotaExceededError") problem = "full";
    }
    return { ...answers, digest, problem };
  }

  /** Without an answer, the question is open again.
   * @type {(index: number, answer: Answer | undefined) => void} */
  give(index, answer) {
    // Listeners must not hear of the old answer: drawing it would move the caret of the box that is typed in.
    const { given } = this.#synced(this.state.digest);
    if (JSON.stringify(answer) === JSON.stringify(given[index])) this.open();
    else this.#edit({ given: { [index]: answer } });
  }

  /** @param {string} name */
  sign(name) {
    this.#edit({ name });
  }

  noteSaved() {
    this.#edit({ sheet: "current" });
  }

  clear() {
    const { digest } = this.state;
    this.#unstored.delete(digest);
    this.#damaged.delete(digest);
    try {
      for (const suffix of ["", "-unread"]) this.#storage().removeItem(PREFIX + digest + suffix);
    } catch {
      // Then it holds nothing to remove.
    }
    this.open();
  }

  /** @param {Partial<Answers>} changes */
  #edit(changes) {
    const { digest, sheet } = this.#synced(this.state.digest);
    const outdated = sheet === "never" ? {} : { sheet: /** @type {const} */ ("outdated") };
    this.#unstored.set(digest, amended(this.#unstored.get(digest) ?? {}, { ...outdated, ...changes }));
    this.open();
  }
}

export const answers = new AnswerStore(() => localStorage);
