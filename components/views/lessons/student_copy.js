// @ts-check
// The buttons that hand out a student's copy, of the draft or of a listed lesson.

import { save, singleButton } from "../../../assets/scripts/dom.js";
import { showBanner } from "../../../assets/scripts/drafts/banner.js";
import { fetchPage, refuse, stepAddress } from "./actions.js";
import { ask } from "./requests.js";
import { showLink } from "./sharing.js";

/** @import { LessonRequest } from "../../../assets/scripts/protocol.d.ts" */

const WITHOUT = "This is the student’s copy, without the answers.";
const KEEP = "Keep your own file too, since marking needs it.";
const STUDENT_FORMS = { file: "save the “Student’s file”", page: "hand out the “Student’s interactive page”" };

/** `original` names the lesson and its files, or gives nothing if the lesson is unfinished.
 * @param {() => Promise<{ source: Partial<LessonRequest>, stem: string } | undefined>} original */
export function studentButtons(original, advice = KEEP) {
  const note = `${WITHOUT} ${advice}`;

  async function copied() {
    const lesson = await original();
    if (!lesson) return {};
    showBanner("status", "Making the student’s copy…");
    const { file, packed, refusal } = await ask({ task: "student_copy", ...lesson.source });
    refuse(refusal);
    return { file, packed, name: `${lesson.stem}-for-students` };
  }

  return [
    singleButton("Student’s file", async () => {
      const { file, name } = await copied();
      if (!file) return;
      save(file, `${name}.toml`);
      showBanner("status", `Saved ${name}.toml. ${note}`);
    }),
    singleButton("Student’s link", async () => {
      const { packed } = await copied();
      if (packed) showLink(stepAddress("link", 0, packed), note, STUDENT_FORMS);
    }),
    singleButton("Student’s interactive page", async () => {
      const { file, name } = await copied();
      if (file) fetchPage(name, "", file, note);
    }),
  ];
}
