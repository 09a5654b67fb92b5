// @ts-check
// The table as it was read, and the controls that change how. Names from the file only ever become text nodes.

import { button, make, setText } from "../dom.js";
import { comingSource, FRESH_COLUMNS, questioned, renaming } from "./table.js";

/** @import { TableColumn, TableReading, TableSource } from "../protocol.d.ts" */
/** @import { Table, Task } from "./table.js" */

const ROLES = { target: "Target", input: "Input", ignored: "Left out" };
const SEPARATORS = { comma: "Comma", semicolon: "Semicolon", tab: "Tab", bar: "Bar", space: "Spaces" };
const ENCODINGS = { "utf-8": "UTF-8", "utf-16": "UTF-16", "windows-1252": "Windows-1252" };
const AUTO = { auto: "Work it out" };

/** @type {(select: HTMLSelectElement, options: [string, string][]) => void} */
export const fill = (select, options) =>
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));

/** @type {(options: Record<string, string>, choose: (value: string) => void) => HTMLSelectElement} */
export function menu(options, choose) {
  const select = document.createElement("select");
  fill(select, Object.entries(options));
  select.onchange = () => choose(select.value);
  return select;
}

/** @type {(control: HTMLElement, applies: boolean) => void} */
const offer = (control, applies) => void control.closest("label")?.toggleAttribute("hidden", !applies);

/** A comma between two digits is a decimal comma.
 * @param {string} text */
const codesIn = (text) => text.split(/;|,(?!\d)|(?<!\d),/).map((code) => code.trim()).filter(Boolean);

/** @type {(source: TableSource, name: string, numeric: boolean) => TableSource} */
function withType({ numbers = [], categories = [] }, name, numeric) {
  const [amounts, labels] = [numbers, categories].map((names) => names.filter((other) => other !== name));
  (numeric ? amounts : labels).push(name);
  return { numbers: amounts, categories: labels };
}

/** What giving a column that role changes.
 * @type {(source: TableSource, column: TableColumn, role: string) => TableSource} */
function withRole(source, { name, kind, numeric }, role) {
  const { ignore = [], target } = source;
  const others = ignore.filter((other) => other !== name);
  if (role === "target") return { target: name, task: "auto", ignore: others };
  if (role === "ignored") return { ignore: [...others, name], ...(target === name && { target: null }) };
  // A column that was set aside by a guess is used once its type is given.
  const usable = ignore.includes(name) && ["number", "category"].includes(kind);
  return { ignore: others, ...(!usable && withType(source, name, numeric)) };
}

/** The preview is of a refused file while there is one, so that it can be put right.
 * @type {(table: () => Table, queue: (task: Task) => void, dismiss: () => void, ofModels: boolean) => { element: HTMLElement, draw: (table: Table) => void }} */
export function buildPreview(table, queue, dismiss, ofModels) {
  /** @type {TableReading | null | undefined} */
  let shown;

  /** The target stays, although the change may alter which column would be guessed.
   * @type {(changes: (source: TableSource) => TableSource, restart?: boolean) => void} */
  function change(changes, restart = true) {
    const refused = table().refusal?.source;
    const source = refused ?? comingSource(table());
    const target = source.target || (!renaming(table()) && shown?.target) || null;
    const kept = { ...refused, ...(target && { target }) };
    const another = Boolean(refused && refused.file !== table().source.file);
    queue({ task: "read", change: { ...kept, ...changes({ ...source, target }) }, restart: restart || another });
  }

  /** @type {(key: keyof TableSource, more?: TableSource) => (value: unknown) => void} */
  const set = (key, more) => (value) => change(() => ({ ...more, [key]: value }));
  const sheet = menu({}, set("sheet", { ...FRESH_COLUMNS, header_row: null }));
  const separator = menu({ ...AUTO, ...SEPARATORS }, set("separator", FRESH_COLUMNS));
  const encoding = menu({ ...AUTO, ...ENCODINGS }, set("encoding", FRESH_COLUMNS));
  const decimal = menu({ ...AUTO, point: "Point", comma: "Comma" }, set("decimal"));
  const task = menu({ ...AUTO, numbers: "Amounts", classes: "Classes" }, set("task"));
  const header = Object.assign(document.createElement("input"), { type: "number", min: "0", max: "1000000" });
  header.onchange = () =>
    header.reportValidity() && set("header_row", FRESH_COLUMNS)(header.value ? header.valueAsNumber : null);
  const missing = Object.assign(document.createElement("input"), { placeholder: "such as -999", maxLength: 2000 });
  missing.onchange = () => set("missing")(codesIn(missing.value));
  const byColumn = /** @type {const} */ (["group", "order", "weigh_by", "fold"]).map((key) => (
    { key, select: menu({}, (name) => set(key)(name || null)) }
  ));
  const fields = Object.entries({
    "Sheet": sheet,
    "Row of names (0: none)": header,
    "Separator": separator,
    "Decimal mark": decimal,
    "More missing-value codes": missing,
    "Encoding": encoding,
    "The target holds": task,
    "Rows belong together by": byColumn[0].select,
    "Time order by": byColumn[1].select,
    "Rows are weighted by": byColumn[2].select,
    "Folds by": byColumn[3].select,
  }).map(([label, control]) => make("label", {}, label, control));

  const [about, gaps, grid, notes] = [make("p"), make("p.gaps"), make("table"), make("ul")];
  const back = button("Back to the table that is plotted", dismiss);
  const all = button("Use all inputs", () => change(() => ({ ignore: [] }), false));
  const none = button("Leave all inputs out", () =>
    change(({ target }) => ({
      ignore: shown?.columns.map(({ name }) => name).filter((name) => name !== target),
    }), false));
  const scroller = make("div.grid", { tabindex: 0, role: "group", "aria-label": "The first rows, as read" }, grid);
  const element = make("div.preview", {}, about, make("div.options", {}, ...fields), gaps, scroller);
  element.append(make("div.presets", {}, all, none, back), notes);

  /** @type {{ name: string, role: HTMLSelectElement, type: HTMLSelectElement }[]} */
  let controls = [];
  const body = make("tbody");

  /** @param {TableReading} reading */
  function buildHead({ columns }) {
    controls = columns.map(({ name }, at) => {
      const role = menu(ROLES, (value) => {
        change((source) => withRole(source, (shown?.columns ?? columns)[at], value), value === "target");
      });
      const type = menu({}, (value) => change((source) => withType(source, name, value === "number"), false));
      [role.ariaLabel, type.ariaLabel] = [`Role of ${name}`, `Type of ${name}`];
      return { name, role, type };
    });
    const names = make("tr", {}, make("td"), ...columns.map(({ name }) => make("th", { scope: "col" }, name)));
    const roles = row("Role", controls.map(({ role }) => make("td", {}, role)));
    const types = row("Type", controls.map(({ type }) => make("td", {}, type)));
    grid.replaceChildren(make("thead", {}, names, roles, types), body);
  }

  /** @type {(label: string, cells: HTMLElement[]) => HTMLElement} */
  const row = (label, cells) => make("tr", {}, make("th", { scope: "row" }, label), ...cells);

  /** The menus stay in place where they can, so that one that is in use keeps the focus.
   * @type {(reading: TableReading) => void} */
  function showColumns(reading) {
    const { columns, target } = reading;
    const same = columns.length === controls.length && columns.every(({ name }, at) => name === controls[at].name);
    if (!same) buildHead(reading);
    const inputs = new Set(reading.inputs);
    const roles = columns.map(({ name }) => name === target ? "target" : inputs.has(name) ? "input" : "ignored");
    columns.forEach(({ kind, can_be_target }, at) => {
      const { role, type } = controls[at];
      fill(type, [...new Set([kind, "number", "category"])].map((word) => [word, word]));
      role.value = roles[at];
      role.options[0].disabled = !can_be_target;
      role.options[1].disabled = roles[at] === "target" || ["constant", "empty"].includes(kind);
      role.options[1].text = ofModels ? "Model" : ROLES.input;
    });
    body.replaceChildren(...reading.rows.map((number, index) =>
      row(
        `Row ${number}`,
        columns.map(({ cells }, at) => make(`td.${roles[at]}`, {}, cells[index] || make("i", {}, "missing"))),
      )
    ));
  }

  /** @type {(found: string[], kept: string[]) => void} */
  function showGaps(found, kept) {
    const codes = [...new Set([...found, ...kept])].sort();
    const focused = gaps.contains(document.activeElement) && document.activeElement?.getAttribute("value");
    const boxes = codes.map((code) => {
      const box = Object.assign(make("input", { type: "checkbox", value: code }), { checked: !kept.includes(code) });
      box.onchange = () =>
        change(({ not_missing = [] }) => ({
          not_missing: [...not_missing.filter((other) => other !== code), ...(box.checked ? [] : [code])],
        }));
      return box;
    });
    gaps.replaceChildren("Read as missing: ", ...boxes.map((box, at) => make("label", {}, box, ` ${codes[at]}`)));
    gaps.hidden = !codes.length;
    if (focused) boxes[codes.indexOf(focused)]?.focus();
  }

  /** @param {Table} now */
  function draw(now) {
    const busy = renaming(now);
    for (const control of [all, none, ...controls.flatMap(({ role, type }) => [role, type])]) control.disabled = busy;
    if (now.tasks.some((task) => task.change)) return; // the controls already show what is to come
    const refused = now.refusal?.source;
    const [source, reply] = refused ? [refused, now.refusal?.reply] : [now.source, now.read];
    const sheets = reply?.sheets ?? [];
    shown = reply?.reading;
    const failure = `${source.filename || "The sample"} cannot be used as it is read here. ${now.refusal?.text}`;
    const open = `${source.filename || "The sample"} as it is read so far, with the questions above still open.`;
    setText(about, questioned(now) ? open : refused ? failure : shown?.description ?? "");
    about.className = refused && !questioned(now) ? "warning" : "";
    fill(sheet, [...(shown ? [] : [""]), ...sheets].map((name) => [name, name]));
    sheet.value = shown?.sheet ?? source.sheet ?? "";
    [separator.value, decimal.value] = [source.separator ?? "auto", source.decimal ?? "auto"];
    if (header !== document.activeElement) header.value = String(source.header_row ?? shown?.header_row ?? "");
    if (missing !== document.activeElement) missing.value = source.missing?.join(", ") ?? "";
    [encoding.value, back.hidden] = [source.encoding ?? "auto", !refused];
    task.value = source.task ?? "auto";
    offer(sheet, sheets.length > 1);
    for (const ofText of [separator, encoding]) offer(ofText, !sheets.length);
    for (const { key, select } of byColumn) {
      const names = (shown?.columns ?? []).map(({ name }) => /** @type {[string, string]} */ ([name, name]));
      fill(select, [["", AUTO.auto], ["none", "Nothing"], ...names]);
      select.value = source[key] ?? "";
      offer(select, ofModels || key === "group" || key === "order");
    }
    scroller.hidden = all.hidden = none.hidden = !shown;
    showGaps(shown?.gaps ?? [], source.not_missing ?? []);
    if (shown) showColumns(shown);
    notes.replaceChildren(...(shown?.notes ?? []).map((note) => make("li", {}, note)));
  }

  return { element, draw };
}
