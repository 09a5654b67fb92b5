// @ts-check
// What the buttons of /lessons do with a whole lesson: open it, preview it, share it and save it.

import { go } from "../../../assets/scripts/core/address.js";
import { ROOT, save } from "../../../assets/scripts/dom.js";
import { describePage, fetchFile } from "../../../assets/scripts/files.js";
import { UNSAVED } from "../../../assets/scripts/drafts/adding.js";
import { hideBanner, showBanner } from "../../../assets/scripts/drafts/banner.js";
import { drafts, keepLink } from "../../../assets/scripts/drafts/store.js";
import { isBlank, same } from "../../../assets/scripts/drafts/stored.js";
import { forgetLink, markFiled, problemsIn, replaceDraft, reviewOf, withoutUnknownNames } from "./edits.js";
import { singleButton } from "./fields.js";
import { showLink } from "./sharing.js";

/** @import { Editor } from "../../../assets/scripts/drafts/store.js" */
/** @import { Draft } from "../../../assets/scripts/drafts/stored.js" */
/** @import { LessonReply, ListedLesson } from "../../../assets/scripts/protocol.d.ts" */
/** @typedef {ReturnType<typeof lessonActions>} Actions */

const SLIDERS = "A step keeps the first two sliders that you chose as its controls, or else its main one.";

/** @param {string} title */
const filename = (title) => title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "lesson";

/** @type {(packed: string, index: number) => string} */
const linkTo = (packed, index) => `${location.origin}${ROOT}?lesson=link&step=${index + 1}#${packed}`;

/** @type {(editor: Editor, steps: Draft["step"]) => boolean} */
const reviewed = (editor, steps) => steps.every((one) => reviewOf(editor, one));

/** @param {File} file */
const inBase64 = async (file) =>
  btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));

/** @type {(name: string, query: string, body?: string) => Promise<void>} */
async function fetchPage(name, query, body) {
  showBanner("status", `Preparing ${name}.html. Its sliders are computed ahead, which can take a minute…`);
  const report = (/** @type {string} */ words) => showBanner("status", words);
  const options = body ? { method: "POST", body } : {};
  const { content, cause } = await fetchFile(`${ROOT}export/lessons.html${query}`, `${name}.html`, report, options);
  if (!content) return showBanner("alert", `${name}.html could not be made. ${cause}`);
  save(content, `${name}.html`);
  const { size, coarsened } = await describePage(content);
  showBanner("status", `Saved ${name}.html (${size}). It needs no server. ${SLIDERS} ${coarsened}`);
}

/**
 * @param {import("../../../assets/scripts/core/store.js").Store} store
 * @param {import("./requests.js").Ask} ask
 * @param {(index?: number) => void} show brings the editor, or one of its steps, into view
 */
export function lessonActions(store, ask, show) {
  /** @param {string} [refusal] */
  const refuse = (refusal) => (refusal ? showBanner("alert", refusal) : hideBanner());

  /** @type {(draft: Draft, said: string, fromFile?: boolean) => void} */
  function replace(draft, said, fromFile = false) {
    drafts.set({}); // the draft that gives way may be another tab's
    const old = drafts.state.draft;
    drafts.update((editor) => replaceDraft(draft)(fromFile ? markFiled(draft)(editor) : editor));
    show();
    const undo = singleButton("Undo", () => (drafts.update(replaceDraft(old)), hideBanner(), show()));
    const [{ unsaved }, moved] = [drafts.state, !isBlank(old) && !same(old, draft)];
    const text = [said, moved && `“${old.title}” is under Earlier drafts.`, unsaved && UNSAVED];
    showBanner(unsaved ? "alert" : "status", text.filter(Boolean).join(" "), ...(moved ? [undo] : []));
  }

  /** What arrives does not replace a draft that was edited while it was on its way.
   * @type {(open: () => void, name: string, over: Draft) => void} */
  function adopt(open, name, over) {
    if (same(drafts.state.draft, over)) open();
    else showBanner("status", "You have edited your draft meanwhile.", singleButton(`Open ${name}`, open));
  }

  let latest = 0; // of the files that were chosen

  /** @param {File} file */
  async function openFile(file) {
    const [turn, over] = [++latest, drafts.state.draft];
    const most = (await drafts.until(({ listing }) => Boolean(listing))).listing?.most_bytes ?? 0;
    const refused = `${file.name} was not opened, and your draft is as it was.`;
    if (file.size > most) {
      const [size, limit] = [file.size, most].map((bytes) => bytes.toLocaleString("en"));
      return refuse(`${refused} It has ${size} bytes, and a lesson can have at most ${limit}.`);
    }
    const content = await inBase64(file).catch(() => null);
    if (content === null) return refuse(`${refused} The browser could not read it.`);
    showBanner("status", `Checking ${file.name}…`);
    const reply = await ask({ task: "open", file: content });
    const draft = /** @type {Draft | null} */ (reply.draft);
    let problem = reply.refusal;
    if (draft && !problem && turn === latest) {
      drafts.set({ arriving: draft });
      problem = problemsIn(await drafts.until((now) => turn !== latest || reviewed(now, draft.step)), draft)[0]?.text;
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

  const write = (draft = drafts.state.draft) => ask({ task: "write", draft });

  /** The draft's file and link, if nothing is wrong with it. */
  async function finished() {
    const { page } = store.state;
    showBanner("status", "Checking the steps…");
    const editor = await drafts.until((now) => reviewed(now, now.draft.step));
    if (store.state.page !== page) return {};
    const [problem] = problemsIn(editor, editor.draft);
    const reply = problem ? { refusal: problem.text } : await write();
    refuse(reply.refusal && `Mend this first. ${reply.refusal}`);
    if (problem) show(problem.index);
    return reply.refusal ? {} : reply;
  }

  /** @type {(lesson: ListedLesson, packed: string) => Promise<Partial<LessonReply> & { name: string }>} */
  async function fetchListed({ name, title }, packed) {
    const reply = await ask({ task: "open", name, packed });
    refuse(reply.refusal);
    return { ...reply, name: name === "link" ? filename(title) : name };
  }

  return {
    replace,
    openFile,

    /** @param {number} index */
    async preview(index) {
      const { page } = store.state;
      const editor = await drafts.until((now) => reviewed(now, now.draft.step.slice(index, index + 1)));
      const { packed, refusal } = await ask({ task: "write", draft: withoutUnknownNames(editor) });
      if (!packed) return refuse(refusal);
      drafts.set({ previewed: packed });
      if (store.state.page === page) go(store, linkTo(packed, index));
    },

    /** @param {string} [other] */
    retake(other) {
      const { draft, ids, editing } = drafts.state;
      const step = draft.step[editing];
      const link = other === undefined ? step.link : step.compare?.[other];
      drafts.set({ retaking: { id: ids[editing], step, other } });
      // Only a name and a query are followed, so no link leads out of the site.
      go(store, ROOT + (link?.trim().match(/^\/?([\w-]+(\?.*)?)$/)?.[1] ?? "start"));
    },

    /** @param {Draft} draft */
    async download(draft) {
      const { file, refusal } = await write(draft);
      if (file) {
        save(file, `${filename(draft.title)}.toml`);
        drafts.update(markFiled(draft));
      }
      const problem = refusal || problemsIn(drafts.state, draft)[0]?.text;
      refuse(file && problem ? `The file is saved, but it cannot be given until this is mended. ${problem}` : problem);
    },

    async share() {
      const { packed } = await finished();
      if (packed) showLink(linkTo(packed, 0));
    },

    async savePage() {
      const { file } = await finished();
      if (file) fetchPage(filename(drafts.state.draft.title), "", file);
    },

    /** @type {import("./library.js").Actions} */
    onListed: {
      async "Download"(lesson, packed) {
        const { file, name } = await fetchListed(lesson, packed);
        if (file) save(file, `${name}.toml`);
      },
      async "Edit a copy"(lesson, packed) {
        const [over, { draft }] = [drafts.state.draft, await fetchListed(lesson, packed)];
        const name = `a copy of “${lesson.title}”`;
        // The site's own lessons are files; a link's is not.
        if (draft) adopt(() => replace(/** @type {Draft} */ (draft), `Opened ${name}.`, !packed), name, over);
      },
      async "Save as a page"(lesson, packed) {
        if (!packed) return fetchPage(lesson.name, `?lesson=${encodeURIComponent(lesson.name)}`);
        const { file, name } = await fetchListed(lesson, packed);
        if (file) fetchPage(name, "", file);
      },
    },

    /** @type {import("./library.js").Actions} */
    onUnkept: {
      "Keep this lesson": (_, packed) => drafts.update(keepLink(packed)),
    },

    /** @type {import("./library.js").Actions} */
    onKept: {
      "Share a link": (_, packed) => showLink(linkTo(packed, 0)),
      "Delete"({ title }, packed) {
        const undo = singleButton("Undo", () => (drafts.update(keepLink(packed)), hideBanner()));
        drafts.update(forgetLink(packed));
        showBanner("status", `Deleted the lesson “${title}” from this browser.`, undo);
        undo.focus();
      },
    },
  };
}
