// @ts-check
// The editor's frame: the lesson's title, its steps, and what can be done with the whole.

import { around, make, setText } from "../../../assets/scripts/dom.js";
import { UNSAVED } from "../../../assets/scripts/drafts/adding.js";
import { hideBanner } from "../../../assets/scripts/drafts/banner.js";
import { drafts } from "../../../assets/scripts/drafts/store.js";
import { BLANK, isBlank } from "../../../assets/scripts/drafts/stored.js";
import { buildEarlier } from "./earlier.js";
import { editLesson, isFiled } from "./edits.js";
import { singleButton, textField } from "./fields.js";
import { buildSteps } from "./steps.js";

/** @import { Editor } from "../../../assets/scripts/drafts/store.js" */

const HOW =
  "Open any view, set it as you want it, and press “Add this view as a step”. Then write the step’s words here.";
const KEPT = "The draft is kept in this browser, and nothing is stored on the server.";
const FILED = "The draft has no changes since it came from a file or was downloaded.";
const UNFILED = "The draft has changes that are in no file. Download it to be safe: Safari, for one, clears a site’s " +
  "storage after seven days without a visit.";
const MAKE_ROOM = "Download the earlier drafts that are in no file too. If storage is full, deleting some makes room.";

/** @param {import("./actions.js").Actions} actions */
export function buildEditor(actions) {
  const title = textField("input", "Lesson title", (text) => drafts.update(editLesson({ title: String(text) })));
  const about = textField("input", "What it is about", (text) => drafts.update(editLesson({ about: String(text) })));
  const steps = buildSteps(actions);
  const earlier = buildEarlier(actions);
  const [problem, filing, limits] = [make("p", { role: "alert" }), make("p.filing"), make("p.help")];

  const picker = /** @type {HTMLInputElement} */ (make("input", { type: "file", accept: ".toml,.txt", hidden: "" }));
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = ""; // so that the same file can be chosen again, once it is mended
    if (file) actions.openFile(file);
  };
  const needSteps = [
    singleButton("Preview", () => actions.preview(0), "button.primary"),
    singleButton("Download the file", () => actions.download(drafts.state.draft)),
    singleButton("Share a link", actions.share),
    singleButton("Save as an interactive page", actions.savePage),
  ];
  const afresh = singleButton("New lesson", () => actions.replace(BLANK, "This is a new lesson."));
  const opening = [singleButton("Open a file…", () => picker.click()), picker, afresh];

  const head = make("div.pair", {}, title.element, about.element);
  const tools = make("div.toolbar", {}, make("div.tools", {}, ...needSteps), make("div.tools", {}, ...opening));
  const parts = [make("p", {}, HOW), head, ...steps.elements, problem, tools, filing, earlier.element, limits];
  const element = make("div.editor", {}, ...parts);
  // On a phone, a message would cover the field.
  element.addEventListener("focusin", (event) => around(event, ".lesson-field") && hideBanner());

  /** @type {(editor: Editor, before: Editor) => void} */
  function draw(editor, before) {
    const { draft, written, unsaved, listing } = editor;
    title.draw(draft.title);
    about.draw(draft.about);
    steps.draw(editor, before);
    for (const action of needSteps) action.disabled = !draft.step.length;
    afresh.disabled = isBlank(draft);
    const room = unsaved && editor.earlier.length && MAKE_ROOM;
    setText(problem, [!isBlank(draft) && written?.reply?.refusal, unsaved && UNSAVED, room].filter(Boolean).join(" "));
    const filed = isFiled(editor, draft);
    setText(filing, isBlank(draft) ? "" : filed ? FILED : UNFILED);
    filing.classList.toggle("unfiled", !filed);
    earlier.draw(editor, before);
    setText(limits, `${unsaved ? "" : KEPT} ${listing?.limits ?? ""}`);
  }

  return { element, draw, showStep: steps.show };
}
