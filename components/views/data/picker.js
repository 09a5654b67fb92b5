// @ts-check
// The form for choosing a file and its target. Names from the file only ever become text nodes.

import { commitDraft } from "../../../assets/scripts/core/intents.js";
import { button, make, maybe, one, save, setText } from "../../../assets/scripts/dom.js";
import { buildPreview, fill, menu } from "./preview.js";
import {
  addTask,
  comingSource,
  failed,
  questioned,
  renaming,
  SAMPLE,
  switching,
  tableIn,
  withAnswer,
  withTable,
} from "./table.js";

/** @import { TableSource } from "../../../assets/scripts/protocol.d.ts" */
/** @import { Store } from "../../../assets/scripts/core/store.js" */
/** @import { Table, Task } from "./table.js" */

const MAX_BYTES = 10 * 2 ** 20;
const DOING = { read: "Reading the table…", check: "Training the ensemble…", curves: "Preparing the file…" };
const TABS = /** @type {const} */ ([
  ["forecast", "Try an ensemble", "A column to predict, and inputs"],
  ["blend", "Blend my models", "True values, and each model’s held-out predictions"],
]);

/** The task takes its place in the queue at once, although the disk takes a moment.
 * @type {(store: Store, file: File) => void} */
function readFile(store, file) {
  // It goes to the tab that is in sight, which may only have come as far as a question.
  const asking = questioned(tableIn(store.state));
  const change = { ...SAMPLE, ...(asking && { holds: asking.holds }), filename: file.name };
  /** @type {Task} */
  const task = { task: "read", change, restart: true, waiting: true };
  const fail = (/** @type {string} */ text) => store.update(failed(task, { text }));
  store.update(addTask(task));
  if (file.size > MAX_BYTES) {
    return fail(`The file has ${(file.size / 2 ** 20).toFixed(1)} MB, and the limit is 10 MB.`);
  }
  const reader = new FileReader();
  reader.onerror = () => fail("The file could not be read.");
  reader.onload = () => {
    const content = String(reader.result).split("base64,")[1] ?? "";
    const ready = { ...task, waiting: false, change: { ...change, file: content } };
    store.update(withTable(({ tasks }) => ({ tasks: tasks.map((other) => (other === task ? ready : other)) })));
  };
  reader.readAsDataURL(file);
}

/** @param {Store} store */
export function buildPicker(store) {
  const queue = (/** @type {Task} */ task) => store.update((state) => addTask(task)(commitDraft(state)));
  // Another target or content makes it a new problem.
  const reread = (/** @type {TableSource} */ change) => queue({ task: "read", change, restart: true });
  const table = () => tableIn(store.state);
  const dismiss = () => store.update(withTable(() => ({ refusal: null })));
  const preview = buildPreview(table, queue, dismiss);

  const accept = ".csv,.tsv,.txt,.data,.dat,.arff,.xlsx";
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.onchange = () => {
    if (input.files?.[0]) readFile(store, input.files[0]);
    input.value = ""; // so that a corrected file of the same name is read again
  };
  const tabs = TABS.map(([holds, name]) =>
    button(name, () => {
      const task = switching(table(), holds);
      if (task) queue(task);
    })
  );
  const target = menu({}, (name) => {
    reread({ target: name, ignore: comingSource(table()).ignore?.filter((other) => other !== name) });
  });
  target.dataset.pick = "target";
  const [wanted, now, message] = [make("span"), make("span"), make("div.message")];
  const status = make("span", { role: "status" });
  const toPreview = () => {
    preview.element.closest("section")?.scrollIntoView();
    one("label:not([hidden]) > *", preview.element).focus({ preventScroll: true });
  };
  const review = button("See how it was read", toPreview, "button.link");
  const correct = button("Change how it is read", toPreview);
  const cancel = button("Cancel", dismiss);
  const unchanged = make("p.quiet", {}, "The plot and “Check it” still use the table that was last read.");
  const check = button("Check it", () => queue({ task: "check" }), "button.primary");
  const saveForecast = button("Download forecast", () => queue({ task: "curves" }));
  const saveCheck = button("Download check", () => save(table().check?.csv ?? "", "check.csv"));
  const saveWeights = button("Download weights", () => save(table().read?.csv ?? "", "weights.csv"));
  const sample = button("Back to the sample", () => reread(SAMPLE));
  const form = make(
    "div.picker",
    { "data-step-note": "A step shows the sample, never your own table." },
    make("div.tabs", { role: "group", "aria-label": "What to do with the table" }, ...tabs),
    make("label.drop", {}, make("b", {}, "Drop a table here, or choose one"), wanted, now, input),
    message,
    make("label.field", {}, "Target", target),
    make("p.quiet", {}, status, " ", review),
  );
  const actions = make(
    "div.picker",
    {},
    make("div.presets", {}, check, saveForecast, saveCheck, saveWeights, sample),
    make("p.help", {}, "The server stores and logs nothing of your table."),
  );

  // A file dropped anywhere else on this view would replace the page.
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!form.isConnected || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("over", type === "dragover");
      if (type === "drop" && event.dataTransfer.files[0]) readFile(store, event.dataTransfer.files[0]);
    });
  }

  /** @type {Table["refusal"]} */
  let shownRefusal = null;

  /** The tabs and the target belong to the table that is plotted, so a refused file gets its own ways to try again.
   * @param {NonNullable<Table["refusal"]>} refusal */
  function waysOn({ text, reply, source = {} }) {
    const retry = (/** @type {string} */ label, /** @type {TableSource} */ change) =>
      button(label, () => reread({ ...source, ...change }));
    const asked = (reply?.questions ?? []).map(({ text, answers }) =>
      make(
        "div.question",
        { role: "group", "aria-label": text },
        make("p", { role: "alert" }, text),
        ...answers.map((answer) => retry(answer.label, withAnswer(source, answer))),
      )
    );
    if (asked.length) return asked;
    const cause = make("p", { role: "alert" }, text);
    if (!reply?.reading || source.file === table().source.file) return [cause];
    return [
      cause,
      source.holds === "blend"
        ? retry("Read it as inputs and a target", { holds: "forecast", target: null })
        : retry("Read it as predictions", { holds: "blend", target: null }),
    ];
  }

  /** @type {(table: Table, values: Record<string, string>) => void} */
  function label(table, values) {
    const { source } = table;
    const [blend, { classList }] = [source.holds === "blend", one(".view")];
    classList.toggle("blending", blend);
    classList.toggle("trees", values.model === "trees");
    classList.toggle("own-table", source.file !== null);
    classList.toggle("asking", Boolean(questioned(table)));
    const name = store.state.page?.view?.controls.sample.options.find(([value]) => value === values.sample)?.[1];
    const { filename } = questioned(table) ?? source;
    setText(now, `Now: ${filename || `a sample (${blend ? "four models" : name?.toLowerCase()})`}`);
  }

  /** @param {Table} table */
  function draw(table) {
    const { source, read, refusal, tasks } = table;
    const asking = Boolean(questioned(table));
    const [reading, coming] = [read?.reading, questioned(table) ?? comingSource(table)];
    fill(target, (reading?.columns ?? []).filter((one) => one.can_be_target).map(({ name }) => [name, name]));
    target.value = coming.target ?? reading?.target ?? "";
    target.disabled = renaming(table);
    saveWeights.disabled = saveCheck.disabled = tasks.length > 0;
    const blend = coming.holds === "blend";
    tabs.forEach((tab, at) => (tab.ariaPressed = String(TABS[at][0] === coming.holds)));
    setText(wanted, TABS[Number(blend)][2]);
    check.hidden = saveForecast.hidden = blend || Boolean(read?.ordered);
    [saveCheck.hidden, saveWeights.hidden, sample.hidden] = [!table.check, !blend, source.file === null];
    const count = reading?.notes.length;
    const noted = count ? ` There ${count === 1 ? "is a note" : `are ${count} notes`}.` : "";
    setText(status, tasks.length ? DOING[tasks[0].task] : `${reading?.description ?? ""}${noted}`);
    if (refusal !== shownRefusal) {
      const focused = message.contains(document.activeElement);
      message.replaceChildren(...(refusal ? waysOn(refusal) : []));
      if (refusal?.source) message.append(correct);
      if (asking && read) message.append(cancel);
      else if (refusal && read && JSON.stringify(refusal.source) !== JSON.stringify(source)) message.append(unchanged);
      if (asking) message.scrollIntoView({ block: "nearest" });
      if (focused) (maybe("button", message) ?? input).focus({ preventScroll: true });
      shownRefusal = refusal;
    }
    preview.draw(table);
  }

  function mount() {
    one('[data-slot="picker"]').append(form);
    one('[data-slot="buttons"]').append(actions);
    one('[data-slot="columns"]').append(preview.element);
  }

  return { mount, label, draw };
}
