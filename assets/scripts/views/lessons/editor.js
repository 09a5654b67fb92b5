// @ts-check
// The editor's frame: the lesson's title, its steps, and what can be done with the whole.

import { around, make, setText } from "../../dom.js";
import { UNSAVED } from "../../drafts/adding.js";
import { hideBanner } from "../../drafts/banner.js";
import { BLANK, drafts } from "../../drafts/store.js";
import { editLesson, isBlank, MOST_EARLIER } from "./edits.js";
import { fold, singleButton, textField, whenChanged } from "./fields.js";
import { counted } from "./library.js";
import { buildSteps } from "./steps.js";

/** @import { Editor } from "../../drafts/store.js" */

const HOW =
  "Open any view, set it as you want it, and press “Add this view as a step”. Then write the step’s words here.";
const KEPT = "The draft is kept in this browser, and nothing is stored on the server.";

/** @param {import("./actions.js").Actions} actions */
export function buildEditor(actions) {
  const title = textField("input", "Lesson title", (text) => drafts.update(editLesson({ title: String(text) })));
  const about = textField("input", "What it is about", (text) => drafts.update(editLesson({ about: String(text) })));
  const steps = buildSteps(actions);
  const [problem, limits] = [make("p", { role: "alert" }), make("p.help")];

  const picker = /** @type {HTMLInputElement} */ (make("input", { type: "file", accept: ".toml,.txt", hidden: "" }));
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = ""; // so that the same file can be chosen again, once it is mended
    if (file) actions.openFile(file);
  };
  const needSteps = [
    singleButton("Preview", () => actions.preview(0), "button.primary"),
    singleButton("Download the file", actions.download),
    singleButton("Share a link", actions.share),
    singleButton("Save as an interactive page", actions.savePage),
  ];
  const afresh = singleButton("New lesson", () => actions.replace(BLANK, "This is a new lesson."));
  const opening = [singleButton("Open a file…", () => picker.click()), picker, afresh];

  const shelf = make("div.tools");
  const earlier = fold(`Earlier drafts (the last ${MOST_EARLIER} are kept)`, shelf);
  const listEarlier = whenChanged((/** @type {string[]} */ labels) =>
    shelf.replaceChildren(
      ...labels.map((label, k) =>
        singleButton(label, () => actions.replace(drafts.state.earlier[k], "The earlier draft is back."))
      ),
    )
  );

  const head = make("div.pair", {}, title.element, about.element);
  const tools = make("div.toolbar", {}, make("div.tools", {}, ...needSteps), make("div.tools", {}, ...opening));
  const element = make("div.editor", {}, make("p", {}, HOW), head, ...steps.elements, problem, tools, earlier, limits);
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
    setText(problem, [!isBlank(draft) && written?.reply?.refusal, unsaved && UNSAVED].filter(Boolean).join(" "));
    earlier.hidden = !editor.earlier.length;
    listEarlier(editor.earlier.map(({ title, step }) => `Bring back “${title}”, ${counted(step.length, "step")}`));
    setText(limits, `${unsaved ? "" : KEPT} ${listing?.limits ?? ""}`);
  }

  return { element, draw, showStep: steps.show };
}
