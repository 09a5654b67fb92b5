// @ts-check
// The editor's buttons that hand the draft on. The student's copy stands apart from all that holds the answers.

import { make, singleButton } from "../../../assets/scripts/dom.js";
import { drafts } from "../../../assets/scripts/drafts/store.js";
import { download, fetchPage, filename, finished, preview, stepAddress } from "./actions.js";
import { holdsAnswer } from "./kinds.js";
import { showLink } from "./sharing.js";
import { studentButtons } from "./student_copy.js";

/** @import { Store } from "../../../assets/scripts/core/store.js" */
/** @import { Draft } from "../../../assets/scripts/drafts/stored.js" */

const WITH_ANSWERS = "It holds the answers. For marked homework, hand out the student’s copy.";

/** @param {Draft} draft */
const warningFor = (draft) => draft.step.some(holdsAnswer) ? WITH_ANSWERS : "";

/** @param {Store} store */
export function buildHanding(store) {
  const whole = [
    singleButton("Preview", () => preview(store, 0), "button.primary"),
    singleButton("Download the file", () => download(drafts.state.draft)),
    singleButton("Share a link", async () => {
      const { draft, packed } = await finished(store);
      if (draft && packed) showLink(stepAddress("link", 0, packed), warningFor(draft));
    }),
    singleButton("Save as an interactive page", async () => {
      const { draft, file } = await finished(store);
      if (draft && file) fetchPage(filename(draft.title), "", file, warningFor(draft));
    }),
  ];
  const forStudents = studentButtons(async () => {
    const { draft } = await finished(store);
    return draft && { source: { draft }, stem: filename(draft.title) };
  });

  /** @type {(title: string, use: string, buttons: HTMLElement[]) => HTMLElement} */
  const group = (title, use, buttons) =>
    make(
      "div",
      { role: "group", "aria-label": title },
      make("p", {}, make("b", {}, title), " ", make("span.help", {}, use)),
      make("div.tools", {}, ...buttons),
    );
  const element = make(
    "div.handing",
    {},
    group("With the answers", "for you, for a lecture, or for practice", whole),
    group("Without the answers", "the student’s copy, for marked homework", forStudents),
  );

  /** @param {Draft} draft */
  function draw(draft) {
    for (const action of whole) action.disabled = !draft.step.length;
    element.classList.toggle("has-answers", draft.step.some(holdsAnswer));
  }

  return { element, draw };
}
