// @ts-check
// A user's table, and the queue of things to do with it. Each task meets the table that those before it left.

import { enqueue, settled } from "../../../assets/scripts/core/intents.js";

/** @import { Answer, TableReply, TableRequest, TableSource } from "../../../assets/scripts/protocol.d.ts" */
/** @import { State, Transition } from "../../../assets/scripts/core/store.js" */

/**
 * @typedef {object} Task
 * @property {TableRequest["task"]} task
 * @property {TableSource} [change] to the table's source
 * @property {boolean} [restart] it is a new problem, so λ and c start afresh
 * @property {boolean} [waiting] its file is still being read from the disk
 */
/**
 * @typedef {object} Table
 * @property {TableSource} source of the table that is shown
 * @property {TableSource} [other] as the other tab last had it
 * @property {TableReply | null} read what the server made of it
 * @property {Record<string, string>} [settings] at which it was read, or in time order measured
 * @property {(TableReply & { link: string }) | null} check which holds for the settings in its link
 * @property {{ text: string, reply?: TableReply, source?: TableSource } | null} refusal
 * @property {Task[]} tasks
 */

/** What each tab has for itself.
 * @type {TableSource} */
const FRESH_ROLES = { target: null, ignore: [], keep: [], weigh_by: null };

/** What goes by columns' names does not outlast them.
 * @type {TableSource} */
export const FRESH_COLUMNS = { ...FRESH_ROLES, numbers: [], categories: [], group: null, order: null };

/** These decide which columns there are. */
const LAYOUT = /** @type {const} */ (["file", "sheet", "header_row", "separator", "encoding"]);

/** Every file starts from this too, so none inherits how another was read.
 * @type {TableSource} */
export const SAMPLE = {
  ...FRESH_COLUMNS,
  file: null,
  filename: "",
  decimal: "auto",
  separator: "auto",
  encoding: "auto",
  sheet: null,
  header_row: null,
  missing: [],
  not_missing: [],
};

/** @type {Table} */
const NONE = { source: { ...SAMPLE, holds: "forecast" }, read: null, check: null, refusal: null, tasks: [] };

/** @param {State} state */
export const tableIn = (state) => /** @type {Table} */ (state.scriptState ?? NONE);

/** Changes the table, and with it what the plots are drawn from.
 * @type {(changes: (table: Table) => Partial<Table>) => Transition} */
export const withTable = (changes) => (state) => {
  const table = { ...tableIn(state), ...changes(tableIn(state)) };
  const { source, read, check } = table;
  const blend = source.holds === "blend";
  const [scene, alone] = [blend ? read?.scene : check?.scene, blend || Boolean(read?.ordered)];
  const wanted = (!read?.is_sample && read?.attachment) || null;
  if (wanted === state.attachment.wanted && scene === state.overlay?.scene) return { ...state, scriptState: table };
  const overlay = scene ? { scene, alone } : null;
  return { ...state, scriptState: table, overlay, attachment: { ...state.attachment, wanted }, drawn: "none" };
};

/** @type {(task: Task) => Transition} */
export const addTask = (task) => withTable(({ tasks }) => ({ tasks: [...tasks, task], refusal: null }));

/** The source as it will be once the waiting tasks are done.
 * @param {Table} table */
export const comingSource = ({ source, tasks }) => tasks.reduce((sum, { change }) => ({ ...sum, ...change }), source);

/** The source of a file that waits for answers.
 * @param {Table} table */
export const questioned = ({ refusal }) => (refusal?.reply?.questions.length ? refusal.source : undefined);

/** @type {(source: TableSource, answer: Answer) => TableSource} */
export function withAnswer(source, { option, values }) {
  const before = source[/** @type {keyof TableSource} */ (option)];
  const value = option === "header_row" ? Number(values[0]) : values[0];
  return { ...source, [option]: Array.isArray(before) ? [...before, ...values] : value };
}

/** Going to the tab `holds`, which still has what was chosen there.
 * @type {(table: Table, holds: TableSource["holds"]) => Task | null} */
export function switching(table, holds) {
  const now = questioned(table) ?? comingSource(table);
  if (now.holds === holds) return null;
  const isSample = now.file === null && !now.filename;
  const last = [table.source, table.other].find((old) =>
    old?.holds === holds && (isSample ? old?.file === null : LAYOUT.every((key) => old?.[key] === now[key]))
  );
  const { target, ignore, keep, weigh_by } = last ?? FRESH_ROLES;
  // Each tab has its own sample, but a user's file is read the other way.
  const change = isSample ? last ?? SAMPLE : { ...questioned(table), target, ignore, keep, weigh_by };
  return { task: "read", change: { ...change, holds }, restart: !last };
}

/** Whether the columns on show are about to give way to others.
 * @param {Table} table */
export const renaming = ({ tasks }) => tasks.some(({ change }) => change?.target === null);

/** Another reading, if the table was read at settings that no longer serve.
 * @type {(table: Table, values: Record<string, string>) => Task | null} */
export function rereading({ source, read, settings }, values) {
  if (!read || !settings) return null;
  // A blend is judged on rows that the seed picks.
  if (source.holds === "blend") return settings.seed === values.seed ? null : { task: "read" };
  if (source.file === null && settings.sample !== values.sample) return { task: "read", change: SAMPLE, restart: true };
  if (read.ordered) return Object.keys(values).every((key) => settings[key] === values[key]) ? null : { task: "check" };
  // Trees take seconds to grow, so only those who ask wait for them.
  return values.model === "trees" && settings.model !== "trees" && !read.is_sample ? { task: "read" } : null;
}

/** @type {(state: State) => { task: Task, request: TableRequest } | null} */
export function nextTask(state) {
  const { current, attachment } = state;
  const { source, tasks: [task] } = tableIn(state);
  if (!task || task.waiting || !current || !settled(state)) return null;
  const what = task.task === "curves" ? { attachment: attachment.wanted } : { source: { ...source, ...task.change } };
  return { task, request: { task: task.task, link: current.link, ...what } };
}

/** What was asked of a table that was refused is not done to the old one instead.
 * @type {(task: Task, refusal: Table["refusal"]) => Transition} */
export const failed = (task, refusal) =>
  withTable(({ tasks }) => {
    const later = tasks.slice(tasks.indexOf(task) + 1);
    const fresh = later.findIndex(({ change }) => change && "file" in change);
    return { tasks: [...tasks.slice(0, tasks.indexOf(task)), ...(fresh < 0 ? [] : later.slice(fresh))], refusal };
  });

/** `asked` is the state in which the request was made.
 * @type {(task: Task, asked: State, reply?: TableReply) => Transition} */
export const taskDone = (task, asked, reply) => (state) => {
  const [table, { current }] = [tableIn(asked), asked];
  if (!current || !tableIn(state).tasks.includes(task)) return state;
  const source = { ...table.source, ...task.change };
  if (!reply || reply.refusal) {
    return failed(task, reply ? { text: reply.refusal, reply, source } : null)(state);
  }
  const tasks = tableIn(state).tasks.filter((other) => other !== task);
  if (task.task === "curves") return withTable(() => ({ tasks }))(state);
  if (task.task === "check") {
    const settings = reply.ordered ? current.values : table.settings;
    return withTable(() => ({ tasks, settings, check: { ...reply, link: current.own_link } }))(state);
  }
  const other = source.holds === table.source.holds ? table.other : table.source;
  // A table in time order has yet to be measured at these settings.
  const settings = reply.ordered ? { sample: current.values.sample } : current.values;
  const next = withTable(() => ({ tasks, source, other, read: reply, settings, check: null, refusal: null }))(state);
  return task.restart && source.holds !== "blend" ? enqueue({ type: "run", command: "start" })(next) : next;
};
