// @ts-check
// The editor's frame: the lesson's title, its steps, the earlier drafts, and what can be done with the whole.

import { all, around, counted, make, ROOT, setText, singleButton } from "../../../assets/scripts/dom.js";
import { UNSAVED } from "../../../assets/scripts/drafts/adding.js";
import { hideBanner } from "../../../assets/scripts/drafts/banner.js";
import { drafts } from "../../../assets/scripts/drafts/store.js";
import { BLANK, isBlank } from "../../../assets/scripts/drafts/stored.js";
import { download, offerUndo, openFile, replace } from "./actions.js";
import { deleteEarlier, editLesson, isFiled, restoreEarlier } from "./edits.js";
import { namedButton, textField } from "./fields.js";
import { buildHanding } from "./handing.js";
import { buildSteps } from "./steps.js";

/** @import { Editor } from "../../../assets/scripts/drafts/store.js" */

const HOW = ", set it as you want it, and press “Add this view as a step”. Then write the step’s words here.";
const KEPT = "The draft is kept in this browser, not on the server.";
const FILED = "The draft has no changes since it came from a file or was downloaded.";
const UNFILED = "The draft has changes that are in no file. Download it to be safe: Safari, for one, clears a site’s " +
  "storage after seven days without a visit.";
const MAKE_ROOM = "Download the earlier drafts that are in no file too. If storage is full, deleting some makes room.";

/** The drafts that others replaced. Each stays until the user deletes it. */
function buildEarlier() {
  const [summary, list] = [make("summary"), make("div")];
  const element = make("details.earlier", {}, summary, list);

  /** @type {(draft: Editor["draft"], index: number) => HTMLElement} */
  function row(draft, index) {
    const name = `“${draft.title}”, ${counted(draft.step.length, "step")}`;
    const restore = () => (drafts.update(restoreEarlier(draft, index)), summary.focus());
    const tools = [
      namedButton("Bring back", `Bring back ${name}`, () => replace(draft, "The earlier draft is back.")),
      namedButton("Download", `Download ${name}`, () => download(draft)),
      namedButton("Delete", `Delete ${name}`, () => {
        drafts.update(deleteEarlier(draft));
        offerUndo(`Deleted the draft “${draft.title}”.`, restore);
      }),
    ];
    return make("div", {}, make("p", {}, `${name} `, make("span.help")), make("div.tools", {}, ...tools));
  }

  /** @type {(editor: Editor, before: Editor) => void} */
  function draw(editor, before) {
    const { earlier, filed } = editor;
    element.hidden = !earlier.length;
    if (earlier === before.earlier && filed === before.filed) return;
    if (earlier !== before.earlier) list.replaceChildren(...earlier.map(row));
    const unfiled = earlier.filter((draft) => !isFiled(editor, draft));
    all(".help", list).forEach((note, k) => setText(note, unfiled.includes(earlier[k]) ? "(in no file)" : ""));
    const warning = unfiled.length ? `, with ${unfiled.length} in no file` : "";
    setText(summary, `Earlier drafts (${earlier.length}${warning})`);
  }

  return { element, draw };
}

/** @param {import("../../../assets/scripts/core/store.js").Store} store */
export function buildEditor(store) {
  const title = textField("input", "Lesson title", (title) => drafts.update(editLesson({ title })));
  const about = textField("input", "What it is about", (about) => drafts.update(editLesson({ about })));
  const steps = buildSteps(store);
  const earlier = buildEarlier();
  const [problem, filing, limits] = [make("p", { role: "alert" }), make("p.filing"), make("p.help")];

  const picker = /** @type {HTMLInputElement} */ (make("input", { type: "file", accept: ".toml,.txt", hidden: "" }));
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = ""; // so that the same file can be chosen again, once it is mended
    if (file) openFile(file);
  };
  const handing = buildHanding(store);
  const afresh = singleButton("New lesson", () => replace(BLANK, "This is a new lesson."));
  const opening = [singleButton("Open a file…", () => picker.click()), picker, afresh];

  const head = make("div.pair", {}, title.element, about.element);
  const begin = make("a", { href: ROOT + "large-ensemble" }, "Choose a view for a step");
  begin.onclick = () => drafts.set({ begun: true });
  const element = make(
    "div.editor",
    {},
    make("p", {}, begin, HOW),
    head,
    steps.list,
    make("div.toolbar", {}, make("div.tools", {}, ...steps.tools), make("div.tools", {}, ...opening)),
    problem,
    handing.element,
    filing,
    earlier.element,
    limits,
  );
  // On a phone, a message would cover the field.
  element.addEventListener("focusin", (event) => around(event, ".lesson-field") && hideBanner());

  /** @type {(editor: Editor, before: Editor) => void} */
  function draw(editor, before) {
    const { draft, written, unsaved, listing } = editor;
    title.draw(draft.title);
    about.draw(draft.about);
    steps.draw(editor, before);
    handing.draw(draft);
    afresh.disabled = isBlank(draft);
    const room = unsaved && editor.earlier.length && MAKE_ROOM;
    setText(problem, [!isBlank(draft) && written?.reply?.refusal, unsaved && UNSAVED, room].filter(Boolean).join(" "));
    const filed = isFiled(editor, draft);
    setText(filing, isBlank(draft) ? "" : filed ? FILED : UNFILED);
    filing.classList.toggle("unfiled", !filed);
    earlier.draw(editor, before);
    setText(limits, `${unsaved ? "" : KEPT} ${listing?.limits ?? ""}`);
  }

  return { element, draw };
}
