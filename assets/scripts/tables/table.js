// @ts-check
// A user's table, and the queue of things to do with it. Each task meets the table that those before it left.

import { enqueue, settled } from "../core/intents.js";

/** @import { Answer, TableReply, TableRequest, TableSource } from "../protocol.d.ts" */
/** @import { State, Transition } from "../core/store.js" */

/**
 * @typedef {object} Task
 * @property {TableRequest["task"]} task
 * @property {TableSource} [change] to the table's source; for "apply", where that of the new rows differs
 * @property {boolean} [restart] it is a new problem, so λ and c start afresh
 * @property {boolean} [waiting] its file is still being read from the disk
 */
/** @typedef {{ text: string, reply?: TableReply, source?: TableSource }} Refusal */
/**
 * @typedef {object} Table
 * @property {TableSource} source of the table that is shown
 * @property {TableReply | null} read what the server made of it
 * @property {Record<string, string>} [settings] at which it was read, or in time order measured
 * @property {(TableReply & { link: string }) | null} check which holds for the settings in its link
 * @property {Refusal | null} applied what came of the new rows, whose reply has a CSV unless they were refused
 * @property {Refusal | null} refusal
 * @property {Task[]} tasks
 */

/** What goes by columns' names does not outlast them.
 * @type {TableSource} */
export const FRESH_COLUMNS = {
  target: null,
  task: "auto",
  ignore: [],
  keep: [],
  weigh_by: null,
  numbers: [],
  categories: [],
  group: null,
  order: null,
  fold: null,
  join: null,
  positive: null,
  match: [],
};

/** Every file starts from this too, so none inherits how another was read.
 * @type {TableSource} */
export const SAMPLE = {
  ...FRESH_COLUMNS,
  file: null,
  filename: "",
  more_files: [],
  decimal: "auto",
  separator: "auto",
  encoding: "auto",
  sheet: null,
  header_row: null,
  missing: [],
  not_missing: [],
};

/** @type {Table} */
export const NONE = { source: SAMPLE, read: null, check: null, applied: null, refusal: null, tasks: [] };

/** Each view has a table of its own.
 * @param {State} state */
export const tableIn = ({ scriptStates, page }) => /** @type {Table} */ (scriptStates[page?.view?.name ?? ""] ?? NONE);

/** @param {TableSource} source */
export const filesOf = ({ file, filename, more_files = [] }) => [{ file, filename }, ...more_files];

/** Changes the table, and with it what the plots are drawn from.
 * @type {(changes: (table: Table) => Partial<Table>) => Transition} */
export const withTable = (changes) => (state) => {
  const table = { ...tableIn(state), ...changes(tableIn(state)) };
  const { read, check } = table;
  const next = { ...state, scriptStates: { ...state.scriptStates, [state.page?.view?.name ?? ""]: table } };
  const [scene, alone] = [read?.scene ?? check?.scene, Boolean(read?.scene || read?.ordered)];
  const wanted = (!read?.is_sample && read?.attachment) || null;
  if (wanted === state.attachment.wanted && scene === state.overlay?.scene) return next;
  const overlay = scene ? { scene, alone } : null;
  return { ...next, overlay, attachment: { ...state.attachment, wanted }, drawn: "none" };
};

/** @type {(task: Task) => Transition} */
export const addTask = (task) => withTable(({ tasks }) => ({ tasks: [...tasks, task], refusal: null, applied: null }));

/** The source as it will be once the waiting tasks are done.
 * @param {Table} table */
export const comingSource = ({ source, tasks }) =>
  tasks.reduce((sum, { task, change }) => (task === "apply" ? sum : { ...sum, ...change }), source);

/** The source of a file that waits for answers.
 * @param {Table} table */
export const questioned = ({ refusal }) => (refusal?.reply?.questions.length ? refusal.source : undefined);

/** @type {(source: TableSource, answer: Answer) => TableSource} */
export function withAnswer(source, { option, values }) {
  const before = source[/** @type {keyof TableSource} */ (option)];
  const value = option === "header_row" ? Number(values[0]) : values[0];
  return { ...source, [option]: Array.isArray(before) ? [...before, ...values] : value };
}

/** Whether the columns on show are about to give way to others.
 * @param {Table} table */
export const renaming = ({ tasks }) => tasks.some(({ change }) => change?.target === null);

/** @type {(state: State) => { task: Task, request: TableRequest } | null} */
export function nextTask(state) {
  const { current, attachment } = state;
  const { source, tasks: [task] } = tableIn(state);
  if (!task || task.waiting || !current || !settled(state)) return null;
  const changed = { ...source, ...task.change };
  const sources = task.task === "apply" ? { source, new_rows: changed } : { source: changed };
  const what = task.task === "curves" ? { attachment: attachment.wanted } : sources;
  return { task, request: { task: task.task, link: current.link, ...what } };
}

/** What was asked of a table that was refused is not done to the old one instead.
 * @type {(task: Task, refusal: Table["refusal"]) => Transition} */
export const failed = (task, refusal) =>
  withTable(({ tasks }) => {
    if (!tasks.includes(task)) return {};
    const later = tasks.slice(tasks.indexOf(task) + 1);
    const fresh = later.findIndex(({ task, change }) => task === "read" && change && "file" in change);
    const left = [...tasks.slice(0, tasks.indexOf(task)), ...(fresh < 0 ? [] : later.slice(fresh))];
    return { tasks: left, [task.task === "apply" ? "applied" : "refusal"]: refusal };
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
  if (task.task === "apply") return withTable(() => ({ tasks, applied: { text: reply.note, reply } }))(state);
  if (task.task === "check") {
    const settings = reply.ordered ? current.values : table.settings;
    return withTable(() => ({ tasks, settings, check: { ...reply, link: current.own_link } }))(state);
  }
  // A table in time order has yet to be measured at these settings.
  const settings = reply.ordered ? { sample: current.values.sample } : current.values;
  const next = withTable(() => ({ tasks, source, read: reply, settings, check: null, applied: null, refusal: null }))(
    state,
  );
  return task.restart && reply.attachment ? enqueue({ type: "run", command: "start" })(next) : next;
};
