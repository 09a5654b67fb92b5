// @ts-check
// A user's table, and the queue of things to do with it. Each task meets the table that those before it left.

import { enqueue, settled } from "../core/intents.js";

/** @import { TableReading, TableReply, TableRequest, TableSource } from "../protocol.d.ts" */
/** @import { State, Transition } from "../core/store.js" */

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
 * @property {TableReply | null} read what the server made of it
 * @property {string} [seed] at which it was read
 * @property {(TableReply & { link: string }) | null} check which holds for the settings in its link
 * @property {{ text: string, doubt?: TableReply["doubt"], source?: TableSource } | null} refusal
 * @property {Task[]} tasks
 */

/** @type {TableSource} */
export const SAMPLE = { file: null, filename: "Tecator sample", decimal: "auto", target: null, inputs: null };

/** @type {Table} */
const NONE = { source: { ...SAMPLE, holds: "forecast" }, read: null, check: null, refusal: null, tasks: [] };

/** Changes the table, and with it what the plots are drawn from.
 * @type {(changes: (table: Table) => Partial<Table>) => Transition} */
export const withTable = (changes) => (state) => {
  const table = { ...(state.table ?? NONE), ...changes(state.table ?? NONE) };
  const { source, read, check } = table;
  const alone = source.holds === "blend";
  const scene = alone ? read?.scene : check?.scene;
  const untouched = source.file === null && !source.target && !source.inputs; // the server has that one
  const wanted = (!untouched && read?.attachment) || null;
  if (wanted === state.attachment.wanted && scene === state.overlay?.scene) return { ...state, table };
  const overlay = scene ? { scene, alone } : null;
  return { ...state, table, overlay, attachment: { ...state.attachment, wanted }, drawn: "none" };
};

/** @type {(task: Task) => Transition} */
export const addTask = (task) => withTable(({ tasks }) => ({ tasks: [...tasks, task], refusal: null }));

/** The source as it will be once the waiting tasks are done.
 * @param {Table} table */
export const comingSource = ({ source, tasks }) => tasks.reduce((sum, { change }) => ({ ...sum, ...change }), source);

/** @type {(state: State) => { task: Task, request: TableRequest } | null} */
export function nextTask(state) {
  const { table, current, attachment } = state;
  const task = table?.tasks[0];
  if (!table || !task || task.waiting || !current || !settled(state)) return null;
  const what = task.task === "curves"
    ? { attachment: attachment.wanted }
    : { source: { ...table.source, ...task.change } };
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
export const taskDone = (task, { table, current }, reply) => (state) => {
  if (!table || !current || !state.table?.tasks.includes(task)) return state;
  const source = { ...table.source, ...task.change };
  if (!reply || reply.refusal) {
    return failed(task, reply ? { text: reply.refusal, doubt: reply.doubt, source } : null)(state);
  }
  const tasks = state.table.tasks.filter((other) => other !== task);
  if (task.task === "curves") return withTable(() => ({ tasks }))(state);
  if (task.task === "check") return withTable(() => ({ tasks, check: { ...reply, link: current.own_link } }))(state);
  const next = withTable(() => ({ tasks, source, read: reply, seed: current.values.seed, check: null, refusal: null }))(
    state,
  );
  return task.restart && source.holds !== "blend" ? enqueue({ type: "run", command: "start" })(next) : next;
};
