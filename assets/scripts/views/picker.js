// @ts-check
// The form for choosing a file and its columns. Names from the file only ever become text nodes.

import { commitDraft } from "../core/intents.js";
import { button, make, one, save, setText } from "../dom.js";
import { addTask, comingSource, failed, SAMPLE, withTable } from "./table.js";

/** @import { TableReading, TableSource } from "../protocol.d.ts" */
/** @import { Store } from "../core/store.js" */
/** @import { Table, Task } from "./table.js" */

const MAX_BYTES = 10 * 2 ** 20;
const DOING = { read: "Reading the table…", check: "Training the ensemble…", curves: "Preparing the file…" };

/** The task takes its place in the queue at once, although the disk takes a moment.
 * @type {(store: Store, file: File) => void} */
function readFile(store, file) {
  /** @type {Task} */
  const task = { task: "read", change: { ...SAMPLE, filename: file.name }, restart: true, waiting: true };
  const fail = (/** @type {string} */ text) => store.update(failed(task, { text }));
  store.update(addTask(task));
  if (file.size > MAX_BYTES) {
    return fail(`The file has ${(file.size / 2 ** 20).toFixed(1)} MB, and the limit is 10 MB.`);
  }
  const reader = new FileReader();
  reader.onerror = () => fail("The file could not be read.");
  reader.onload = () => {
    const ready = {
      ...task,
      waiting: false,
      change: { ...task.change, file: String(reader.result).split("base64,")[1] ?? "" },
    };
    store.update(withTable(({ tasks }) => ({ tasks: tasks.map((other) => (other === task ? ready : other)) })));
  };
  reader.readAsDataURL(file);
}

/** @param {Store} store */
export function buildPicker(store) {
  const queue = (/** @type {Task} */ task) => store.update((state) => addTask(task)(commitDraft(state)));
  // Another target, decimal mark or content makes it a new problem.
  const reread = (/** @type {TableSource} */ change) =>
    queue({ task: "read", change: { target: null, inputs: null, ...change }, restart: true });

  /** @type {(key: keyof TableSource, options?: Record<string, string>) => HTMLSelectElement} */
  function menu(key, options = {}) {
    const select = document.createElement("select");
    select.dataset.pick = key;
    select.append(...Object.entries(options).map(([value, label]) => new Option(label, value)));
    select.onchange = () => reread({ [key]: select.value });
    return select;
  }

  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".csv,.tsv,.txt,.xlsx" });
  input.onchange = () => {
    if (input.files?.[0]) readFile(store, input.files[0]);
    input.value = ""; // so that a corrected file of the same name is read again
  };
  const holds = menu("holds", { forecast: "Inputs and a target", blend: "Models’ predictions" });
  const decimal = menu("decimal", { auto: "Work it out", point: "Point", comma: "Comma" });
  const [target, now, message] = [menu("target"), make("span"), make("div.message")];
  const status = make("p.quiet", { role: "status" });
  const check = button("Check it", () => queue({ task: "check" }), "button.primary");
  const saveForecast = button("Download forecast", () => queue({ task: "curves" }));
  const saveCheck = button("Download check", () => save(store.state.table?.check?.csv ?? "", "check.csv"));
  const saveWeights = button("Download weights", () => save(store.state.table?.read?.csv ?? "", "weights.csv"));
  const sample = button("Back to the sample", () => reread(SAMPLE));
  const form = make(
    "div.picker",
    {},
    make("label.drop", {}, make("b", {}, "Drop a table here, or choose one"), now, input),
  );
  for (const [label, select] of Object.entries({ "It holds": holds, "Target": target, "Decimal mark": decimal })) {
    form.append(make("label.field", {}, label, select));
  }
  form.append(message, status, make("div.presets", {}, check, saveForecast, saveCheck, saveWeights, sample));
  form.append(make("p.help", {}, "The server stores and logs nothing of your table."));

  // A file dropped anywhere else on this view would replace the page.
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!form.isConnected || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("over", type === "dragover");
      if (type === "drop" && event.dataTransfer.files[0]) readFile(store, event.dataTransfer.files[0]);
    });
  }

  const [boxes, notes] = [make("div.inputs"), make("ul")];
  const ticks = () => [...boxes.querySelectorAll("input")].filter((box) => !box.disabled);
  const use = button("Use these columns", () => {
    const inputs = ticks().filter((box) => box.checked).map((box) => box.value);
    queue({ task: "read", change: { target: store.state.table?.read?.reading?.target, inputs } });
  }, "button.primary");
  const tickAll = ["All", "None"].map((name) =>
    button(name, () => ticks().forEach((box) => (box.checked = name === "All")))
  );
  const chooser = make(
    "details",
    {},
    make("summary", {}, "Choose the input columns"),
    boxes,
    make("div.presets", {}, use, ...tickAll),
  );

  /** @type {TableReading | undefined} */
  let listed;

  /** @param {TableReading} reading */
  function listColumns(reading) {
    listed = reading;
    target.replaceChildren(
      ...reading.columns.filter((one) => one.can_be_target).map(({ name }) => new Option(name, name)),
    );
    notes.replaceChildren(...[reading.description, ...reading.notes].map((note) => make("li", {}, note)));
    const inputs = reading.columns.filter(({ name }) => name !== reading.target).map(({ name, kind, can_be_input }) => {
      const box = Object.assign(make("input", { type: "checkbox", value: name }), {
        checked: reading.inputs.includes(name),
        disabled: !can_be_input,
      });
      return make("label", {}, box, ` ${name} `, make("small", {}, kind));
    });
    boxes.replaceChildren(...inputs);
  }

  /** The menus belong to the table that is shown, so a refused file gets its own ways to try again.
   * @param {NonNullable<Table["refusal"]>} refusal */
  function retries({ doubt, source = {} }) {
    const retry = (/** @type {string} */ label, /** @type {TableSource} */ change) =>
      button(label, () => reread({ ...source, target: null, inputs: null, ...change }));
    if (doubt === "decimal") {
      return [retry("Use a decimal point", { decimal: "point" }), retry("Use a decimal comma", { decimal: "comma" })];
    }
    if (doubt !== "holds" || source.file === store.state.table?.source.file) return [];
    return [
      source.holds === "blend"
        ? retry("Read it as inputs and a target", { holds: "forecast" })
        : retry("Read it as predictions", { holds: "blend" }),
    ];
  }

  /** @param {Table} table */
  function draw(table) {
    const { source, read, refusal, tasks } = table;
    const [reading, coming] = [read?.reading, comingSource(table)];
    if (reading && reading !== listed) listColumns(reading);
    [holds.value, decimal.value, target.value] = [
      coming.holds ?? "",
      coming.decimal ?? "",
      coming.target ?? reading?.target ?? "",
    ];
    // While another table loads, the columns on offer are the old one's.
    target.disabled = use.disabled = tasks.some(({ change }) => change?.target === null);
    saveWeights.disabled = saveCheck.disabled = tasks.length > 0;
    const blend = coming.holds === "blend";
    check.hidden = saveForecast.hidden = blend;
    [saveCheck.hidden, saveWeights.hidden, sample.hidden] = [!table.check, !blend, source.file === null];
    one(".view").classList.toggle("blending", source.holds === "blend");
    setText(now, `Now: ${source.filename}`);
    const count = reading?.notes.length;
    const noted = count ? ` See ${count === 1 ? "the note" : `the ${count} notes`} below.` : "";
    setText(status, tasks.length ? DOING[tasks[0].task] : `${reading?.description ?? ""}${noted}`);
    message.replaceChildren(...(refusal ? [make("p", { role: "alert" }, refusal.text), ...retries(refusal)] : []));
  }

  function mount() {
    one('[data-slot="picker"]').append(form);
    one('[data-slot="columns"]').append(notes, chooser);
  }

  return { mount, draw };
}
