// @ts-check
// The drafts that others replaced. Each stays until the user deletes it.

import { make, setText } from "../../../assets/scripts/dom.js";
import { hideBanner, showBanner } from "../../../assets/scripts/drafts/banner.js";
import { drafts } from "../../../assets/scripts/drafts/store.js";
import { deleteEarlier, isFiled, restoreEarlier } from "./edits.js";
import { singleButton } from "./fields.js";
import { counted } from "./library.js";

/** @import { Editor } from "../../../assets/scripts/drafts/store.js" */
/** @import { Draft } from "../../../assets/scripts/drafts/stored.js" */

/** @param {import("./actions.js").Actions} actions */
export function buildEarlier(actions) {
  const [summary, list] = [make("summary"), make("div")];
  const element = make("details.earlier", {}, summary, list);
  /** @type {{ draft: Draft, note: HTMLElement }[]} */
  let rows = [];

  /** @type {(draft: Draft, index: number) => void} */
  function remove(draft, index) {
    const undo = singleButton(
      "Undo",
      () => (drafts.update(restoreEarlier(draft, index)), hideBanner(), summary.focus()),
    );
    drafts.update(deleteEarlier(draft));
    showBanner("status", `Deleted the draft “${draft.title}”.`, undo);
    undo.focus();
  }

  /** @type {(draft: Draft, index: number) => { draft: Draft, note: HTMLElement }} */
  function row(draft, index) {
    const [name, note] = [`“${draft.title}”, ${counted(draft.step.length, "step")}`, make("span.help")];
    /** @type {(label: string, act: () => unknown) => HTMLElement} */
    const tool = (label, act) => Object.assign(singleButton(label, act), { ariaLabel: `${label} ${name}` });
    const tools = make(
      "div.tools",
      {},
      tool("Bring back", () => actions.replace(draft, "The earlier draft is back.")),
      tool("Download", () => actions.download(draft)),
      tool("Delete", () => remove(draft, index)),
    );
    list.append(make("div", {}, make("p", {}, `${name} `, note), tools));
    return { draft, note };
  }

  /** @type {(editor: Editor, before: Editor) => void} */
  function draw(editor, before) {
    const { earlier, filed } = editor;
    element.hidden = !earlier.length;
    if (earlier === before.earlier && filed === before.filed) return;
    if (earlier !== before.earlier) {
      list.replaceChildren();
      rows = earlier.map(row);
    }
    const unfiled = rows.filter(({ draft }) => !isFiled(editor, draft));
    for (const one of rows) setText(one.note, unfiled.includes(one) ? "(in no file)" : "");
    setText(
      summary,
      `Earlier drafts (${earlier.length}${unfiled.length ? `, with ${unfiled.length} in no file` : ""})`,
    );
  }

  return { element, draw };
}
