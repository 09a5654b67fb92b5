// @ts-check
// What the buttons of /lessons do with a whole lesson: open it, preview it, share it and save it.

import { go } from "../../../assets/scripts/core/address.js";
import { all, maybe, ROOT, save, singleButton } from "../../../assets/scripts/dom.js";
import { describePage, fetchFile } from "../../../assets/scripts/files.js";
import { UNSAVED } from "../../../assets/scripts/drafts/adding.js";
import { hideBanner, showBanner } from "../../../assets/scripts/drafts/banner.js";
import { drafts } from "../../../assets/scripts/drafts/store.js";
import { isBlank, same } from "../../../assets/scripts/drafts/stored.js";
import { encoded } from "../../../assets/scripts/tables/drop.js";
import { markFiled, namesValues, problemsIn, replaceDraft, reviewOf, withoutUnknownNames } from "./edits.js";
import { ask } from "./requests.js";

/** @import { Editor } from "../../../assets/scripts/drafts/store.js" */
/** @import { Draft } from "../../../assets/scripts/drafts/stored.js" */
/** @import { Store } from "../../../assets/scripts/core/store.js" */

const SLIDERS = "A step keeps the first two sliders that you chose as its controls, or else its main one.";

/** @param {string} title */
export const filename = (title) => title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "lesson";

/** @type {(name: string, index: number, packed: string) => string} */
export const stepAddress = (name, index, packed) =>
  `${location.origin}${ROOT}?lesson=${encodeURIComponent(name)}&step=${index + 1}${packed && `#${packed}`}`;

/** @type {(editor: Editor, steps: Draft["step"]) => boolean} */
const reviewed = (editor, steps) => steps.every((one) => reviewOf(editor, one));

/** @type {(name: string, query: string, body?: string, note?: string) => Promise<void>} */
export async function fetchPage(name, query, body, note = "") {
  showBanner("status", `Preparing ${name}.html. Its sliders are computed ahead, which can take a minute…`);
  const report = (/** @type {string} */ words) => showBanner("status", words);
  const options = body ? { method: "POST", body } : {};
  const { content, cause } = await fetchFile(`${ROOT}export/lessons.html${query}`, `${name}.html`, report, options);
  if (!content) return showBanner("alert", `${name}.html could not be made. ${cause}`);
  save(content, `${name}.html`);
  const { size, coarsened } = await describePage(content);
  showBanner("status", `Saved ${name}.html (${size}). ${note} It needs no server. ${SLIDERS} ${coarsened}`);
}

/** @param {string} [refusal] */
export const refuse = (refusal) => (refusal ? showBanner("alert", refusal) : hideBanner());

/** @type {(text: string, undo: () => void) => void} */
export function offerUndo(text, undo) {
  const button = singleButton("Undo", () => (hideBanner(), undo()));
  showBanner("status", text, button);
  button.focus();
}

/** Brings the editor into view, and opens the step at `index` if one is given. */
export function showEditor(index = -1) {
  if (index >= 0) drafts.set({ editing: index });
  maybe(".editor")?.closest("section")?.scrollIntoView();
  all(".draft-steps .toggle")[index]?.focus();
}

/** @type {(draft: Draft, said: string, fromFile?: boolean) => void} */
export function replace(draft, said, fromFile = false) {
  drafts.set({}); // the draft that gives way may be another tab's
  const old = drafts.state.draft;
  drafts.update((editor) => replaceDraft(draft)(fromFile ? markFiled(draft)(editor) : editor));
  showEditor();
  const undo = singleButton("Undo", () => (drafts.update(replaceDraft(old)), hideBanner(), showEditor()));
  const [{ unsaved }, moved] = [drafts.state, !isBlank(old) && !same(old, draft)];
  const text = [said, moved && `“${old.title}” is under Earlier drafts.`, unsaved && UNSAVED];
  showBanner(unsaved ? "alert" : "status", text.filter(Boolean).join(" "), ...(moved ? [undo] : []));
}

/** What arrives does not replace a draft that was edited while it was on its way.
 * @type {(open: () => void, name: string, over: Draft) => void} */
export function adopt(open, name, over) {
  if (same(drafts.state.draft, over)) open();
  else showBanner("status", "You have edited your draft meanwhile.", singleButton(`Open ${name}`, open));
}

let latest = 0; // of the files that were chosen

/** @param {File} file */
export async function openFile(file) {
  const [turn, over] = [++latest, drafts.state.draft];
  const most = (await drafts.until(({ listing }) => Boolean(listing))).listing?.most_bytes ?? 0;
  const refused = `${file.name} was not opened, and your draft is as it was.`;
  if (file.size > most) {
    const [size, limit] = [file.size, most].map((bytes) => bytes.toLocaleString("en"));
    return refuse(`${refused} It has ${size} bytes, and a lesson can have at most ${limit}.`);
  }
  const content = await encoded(file).then((read) => read.file, () => null);
  if (content === null) return refuse(`${refused} The browser could not read it.`);
  showBanner("status", `Checking ${file.name}…`);
  const reply = await ask({ task: "open", file: content });
  const draft = /** @type {Draft | null} */ (reply.draft);
  let problem = reply.refusal;
  if (draft && !problem && turn === latest) {
    drafts.set({ arriving: draft });
    const editor = await drafts.until((now) => turn !== latest || reviewed(now, draft.step));
    problem = problemsIn(editor, draft, true)[0]?.text;
  }
  if (turn !== latest) return;
  const open = () => draft && replace(draft, `Opened ${file.name}.`, true);
  if (draft && !problem) adopt(open, file.name, over);
  else {
    const mend = draft ? [singleButton("Open it to mend it", open)] : [];
    showBanner("alert", `${refused} ${problem ?? ""}`, ...mend);
  }
  drafts.set({ arriving: null });
}

/** The draft, its file and its link, if nothing is wrong with it.
 * @type {(store: Store) => Promise<{ draft?: Draft, file?: string, packed?: string }>} */
export async function finished(store) {
  const { page } = store.state;
  showBanner("status", "Checking the steps…");
  const editor = await drafts.until((now) => reviewed(now, now.draft.step));
  if (store.state.page !== page) return {};
  const [problem] = problemsIn(editor, editor.draft);
  const reply = problem ? { refusal: problem.text } : await ask({ task: "write", draft: editor.draft });
  refuse(reply.refusal && `Mend this first. ${reply.refusal}`);
  if (problem) showEditor(problem.index);
  return reply.refusal ? {} : { ...reply, draft: editor.draft };
}

/** @type {(store: Store, index: number) => Promise<void>} */
export async function preview(store, index) {
  const { page } = store.state;
  const isReady = (/** @type {Editor} */ now) => reviewed(now, now.draft.step.filter(namesValues));
  if (!isReady(drafts.state)) showBanner("status", "Checking the steps…");
  const editor = await drafts.until(isReady);
  const { packed, refusal } = await ask({ task: "write", draft: withoutUnknownNames(editor) });
  if (!packed) return refuse(refusal);
  drafts.set({ previewed: packed });
  if (store.state.page === page) go(store, stepAddress("link", index, packed));
}

/** @type {(store: Store, other?: string) => void} */
export function retake(store, other) {
  const { draft, ids, editing } = drafts.state;
  const step = draft.step[editing];
  const link = other === undefined ? step.link : step.compare?.[other];
  drafts.set({ retaking: { id: ids[editing], step, other } });
  // Only a name and a query are followed, so no link leads out of the site.
  go(store, ROOT + (link?.trim().match(/^\/?([\w-]+(\?.*)?)$/)?.[1] ?? "start"));
}

/** @param {Draft} draft */
export async function download(draft) {
  const { file, refusal } = await ask({ task: "write", draft });
  if (file) {
    save(file, `${filename(draft.title)}.toml`);
    drafts.update(markFiled(draft));
  }
  const problem = refusal || problemsIn(drafts.state, draft)[0]?.text;
  refuse(file && problem ? `The file is saved, but it cannot be given until this is mended. ${problem}` : problem);
}
