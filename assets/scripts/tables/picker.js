// @ts-check
// The form for choosing files and their target. Names from a file only ever become text nodes.

import { commitDraft } from "../core/intents.js";
import { button, make, maybe, one, setText } from "../dom.js";
import { dropZone, queueFiles } from "./drop.js";
import { buildPreview, fill, menu } from "./preview.js";
import {
  addTask,
  comingSource,
  filesOf,
  questioned,
  renaming,
  SAMPLE,
  tableIn,
  withAnswer,
  withTable,
} from "./table.js";

/** @import { TableSource } from "../protocol.d.ts" */
/** @import { Store } from "../core/store.js" */
/** @import { Refusal, Table, Task } from "./table.js" */

const DOING = {
  read: "Reading the table…",
  check: "Training the ensemble…",
  curves: "Preparing the file…",
  apply: "Blending the new rows…",
};
const WORDS = {
  forecast: {
    invitation: "Drop a table here, or choose one",
    wanted: "A column to predict, and inputs",
    target: "Target",
    unchanged: "The plot and “Check it” still use the table that was last read.",
  },
  blend: {
    invitation: "Drop your predictions here, or choose files",
    wanted: "One table, or a file for each model",
    target: "True values",
    unchanged: "The plots still show what was last read.",
  },
};

/** A refusal's questions, each with a button for every answer; or else its cause.
 * @type {(refusal: Refusal, retry: (source: TableSource) => void) => HTMLElement[]} */
export function refusalNodes({ text, reply, source = {} }, retry) {
  const asked = (reply?.questions ?? []).map(({ text, answers }) =>
    make(
      "div.question",
      { role: "group", "aria-label": text },
      make("p", { role: "alert" }, text),
      ...answers.map((answer) => button(answer.label, () => retry(withAnswer(source, answer)))),
    )
  );
  return asked.length ? asked : [make("p", { role: "alert" }, text)];
}

/** @type {(store: Store) => (task: Task) => void} */
export const queueIn = (store) => (task) => store.update((state) => addTask(task)(commitDraft(state)));

/** @param {Store} store
 * @param {keyof WORDS} holds */
export function buildPicker(store, holds) {
  const [queue, words, ofModels] = [queueIn(store), WORDS[holds], holds === "blend"];
  // Another target or content makes it a new problem.
  const reread = (/** @type {TableSource} */ change) => queue({ task: "read", change, restart: true });
  const table = () => tableIn(store.state);
  const dismiss = () => store.update(withTable(() => ({ refusal: null })));
  const preview = buildPreview(table, queue, dismiss, ofModels);

  const [now, message, status] = [make("span"), make("div.message"), make("span", { role: "status" })];
  const drop = dropZone(
    ofModels,
    (files) => queueFiles(store, files, { task: "read", change: SAMPLE, restart: true }),
    [make("b", {}, words.invitation), make("span", {}, words.wanted), now],
    globalThis, // a file dropped anywhere else on this view would replace the page
  );
  const target = menu({}, (name) => {
    reread({ target: name, task: "auto", ignore: comingSource(table()).ignore?.filter((other) => other !== name) });
  });
  target.dataset.pick = "target";
  const unfold = () => preview.element.closest("details")?.setAttribute("open", "");
  const toPreview = () => {
    unfold();
    preview.element.closest("section")?.scrollIntoView();
    one("label:not([hidden]) > *", preview.element).focus({ preventScroll: true });
  };
  const review = button("See how it was read", toPreview, "button.link");
  const correct = button("Change how it is read", toPreview);
  const cancel = button("Cancel", dismiss);
  const unchanged = make("p.quiet", {}, words.unchanged);
  const form = make(
    "div.picker",
    { "data-step-note": "A step shows the sample, never your own table." },
    drop,
    message,
    make("label.field", {}, words.target, target),
    make("p.quiet", {}, status, " ", review),
  );

  /** @type {(table: Table, sample?: string) => void} */
  function label(table, sample) {
    const { classList } = one(".view");
    classList.toggle("own-table", table.source.file !== null);
    classList.toggle("asking", Boolean(questioned(table)));
    classList.toggle("refused", Boolean(table.refusal?.source));
    const [first, ...others] = filesOf(questioned(table) ?? table.source).map(({ filename }) => filename);
    const more = others.length ? ` and ${others.length} more` : "";
    setText(now, first ? `Now: ${first}${more}` : sample ? `Now: a sample (${sample})` : "");
  }

  /** @type {Table["refusal"]} */
  let shownRefusal = null;

  /** @param {Table} table */
  function draw(table) {
    const { source, read, refusal, tasks } = table;
    const asking = Boolean(questioned(table));
    const [reading, coming] = [read?.reading, questioned(table) ?? comingSource(table)];
    fill(target, (reading?.columns ?? []).filter((one) => one.can_be_target).map(({ name }) => [name, name]));
    target.value = coming.target ?? reading?.target ?? "";
    target.disabled = renaming(table);
    review.hidden = !reading;
    const count = reading?.notes.length;
    const noted = count ? ` There ${count === 1 ? "is a note" : `are ${count} notes`}.` : "";
    setText(status, tasks.length ? DOING[tasks[0].task] : `${reading?.description ?? ""}${noted}`);
    if (refusal !== shownRefusal) {
      const focused = message.contains(document.activeElement);
      message.replaceChildren(...(refusal ? refusalNodes(refusal, reread) : []));
      if (refusal?.source) message.append(correct);
      if (asking && (read || ofModels)) message.append(cancel);
      else if (refusal && read && JSON.stringify(refusal.source) !== JSON.stringify(source)) message.append(unchanged);
      if (asking) {
        unfold();
        message.scrollIntoView({ block: "nearest" });
      }
      if (focused) (maybe("button", message) ?? one("input", drop)).focus({ preventScroll: true });
      shownRefusal = refusal;
    }
    preview.draw(table);
  }

  function mount() {
    one('[data-slot="picker"]').append(form);
    one('[data-slot="columns"]').append(preview.element);
  }

  return { mount, label, draw };
}
