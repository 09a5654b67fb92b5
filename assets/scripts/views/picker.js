// The form for choosing a file and its columns. Names from the file only ever become text nodes.

import { builders } from "../blocks.js";
import { all, make, one, setText } from "../dom.js";

let picked = () => {};
export const onPick = (listener) => (picked = listener);

const button = (label, action, kind = "button") => make(kind, { type: "button", "data-action": action }, label);
const options = (pairs) => pairs.map(([value, label]) => make("option", { value }, label));
const select = (label, key, pairs) => make("label.field", {}, label, make("select", { "data-pick": key }, ...options(pairs)));

const input = make("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx" });
const picker = make(
  "div.picker", {},
  make("label.drop", {}, make("b", {}, "Drop a table here, or choose one"), make("span"), input),
  select("It holds", "task", [["forecast", "Inputs and a target"], ["blend", "Models’ predictions"]]),
  select("Target", "target", []),
  select("Decimal mark", "decimal", [["auto", "Work it out"], ["point", "Point"], ["comma", "Comma"]]),
  make("div.message"),
  make("p.quiet", { role: "status" }),
  make(
    "div.presets", {},
    button("Check it", "check", "button.primary"),
    button("Download forecast", "save-forecast"),
    button("Download check", "save-check"),
    button("Download weights", "save-weights"),
    button("Back to the sample", "sample"),
  ),
  make("p.help", {}, "The server stores and logs nothing of your table."),
);

const boxes = make("div.inputs");
const notes = make("ul");
const chooser = make(
  "details", {},
  make("summary", {}, "Choose the input columns"),
  boxes,
  make("div.presets", {}, button("Use these columns", "use", "button.primary"), button("All", "all"), button("None", "none")),
);
const columns = make("div", {}, notes, chooser);

builders.picker = () => picker;
builders.columns = () => columns;

picker.addEventListener("change", ({ target }) => {
  if (target.dataset.pick) picked({ [target.dataset.pick]: target.value });
  else if (input.files[0]) picked({ file: input.files[0] });
  input.value = ""; // so that a corrected file of the same name is read again
});

chooser.addEventListener("click", ({ target: { dataset: { action } } }) => {
  if (action === "use") picked({ inputs: all("input:checked", boxes).map((box) => box.value) });
  else if (action) for (const box of all("input:enabled", boxes)) box.checked = action === "all";
});

// A file dropped anywhere else on this view would replace the page.
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!picker.isConnected || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    picker.classList.toggle("over", type === "dragover");
    if (type === "drop" && event.dataTransfer.files[0]) picked({ file: event.dataTransfer.files[0] });
  });
}

let listed = null;

function listColumns(read) {
  listed = read;
  const targets = read.columns.filter((column) => column.target);
  one('[data-pick="target"]', picker).replaceChildren(...options(targets.map(({ name }) => [name, name])));
  notes.replaceChildren(...[read.description, ...read.notes].map((note) => make("li", {}, note)));
  const used = new Set(read.inputs);
  boxes.replaceChildren(...read.columns.filter(({ name }) => name !== read.target).map((column) => {
    const box = make("input", { type: "checkbox", value: column.name });
    Object.assign(box, { checked: used.has(column.name), disabled: !column.input });
    return make("label", {}, box, ` ${column.name} `, make("small", {}, column.kind));
  }));
}

export function showPicker({ source, read, options: chosen, check, working, message }) {
  if (read && read !== listed) listColumns(read);
  const values = { task: chosen.task, decimal: chosen.decimal, target: read?.target };
  if (!working) for (const menu of all("select", picker)) menu.value = values[menu.dataset.pick];
  setText(one(".drop span", picker), `Now: ${source.filename}`);
  const noted = read?.notes.length ? ` See ${read.notes.length === 1 ? "the note" : `the ${read.notes.length} notes`} below.` : "";
  setText(one('[role="status"]', picker), working ?? `${read?.description ?? ""}${noted}`);
  one(".message", picker).replaceChildren(...(message ? [make("p", { role: "alert" }, message)] : []));
  const blend = source.task === "blend";
  const visible = { check: !blend, "save-forecast": !blend, "save-check": check, "save-weights": blend, sample: source.file !== null };
  for (const each of all("button", picker)) each.hidden = !visible[each.dataset.action];
}
