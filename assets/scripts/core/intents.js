// @ts-check
// How intents queue, and how replies settle them. Nothing here touches the page or the network.

import { reordered } from "./jobs.js";

/** @import { Intent, SetValue, UpdateRequest, ViewState } from "../protocol.d.ts" */
/** @import { State, Transition } from "./store.js" */

const MOST_AT_ONCE = 32; // the server's limit
export const EDITS = "edits"; // the key that holds a user's changes to the data points

/** @type {(a: { key: string, student?: number | null }, b: { key: string, student?: number | null }) => boolean} */
export const sameControl = (a, b) => a.key === b.key && a.student === b.student;

/** Whether the server has answered everything.
 * @param {State} state */
export const settled = ({ opening, queue, attachment }) =>
  !opening && !queue.length && attachment.wanted === attachment.answered;

/** Whether it sets a value or a point's position outright, so that it can replace the one before it in a drag.
 * @param {Intent} [intent] */
const isStop = (intent) => intent?.type === "set" || (intent?.type === "edit-point" && intent.action === "move");

/** An intent of the page's own, such as the next frame in play.
 * @type {(intent: Intent, gesture?: string) => Transition} */
export const enqueue = (intent, gesture = "") => (state) => {
  if (!state.current) return state;
  // Only the end of a drag matters, so its earlier stops give way.
  const last = state.queue.at(-1);
  const continues = gesture && gesture === state.gesture.name && isStop(last) && isStop(intent);
  const queue = [...state.queue.slice(0, continues ? -1 : undefined), intent];
  return { ...state, queue, gesture: { name: gesture }, resting: false, drawn: "none" };
};

/** @type {Transition} */
export const commitDraft = (state) => (state.draft ? enqueue(state.draft)({ ...state, draft: null }) : state);

/** A user's intent. It comes after whatever they were typing, Enter or not.
 * @type {(intent: Intent, gesture?: string) => Transition} */
export const ask = (intent, gesture) => (state) => enqueue(intent, gesture)(commitDraft(state));

/** @type {(state: State) => UpdateRequest | null} */
export function nextUpdate(state) {
  const { page, current, queue, attachment } = state;
  if (!page?.view || !current || settled(state)) return null;
  // A request changes the data points once at most, so that each change can be undone by itself.
  const firstEdit = queue.findIndex((one) => one.type === "edit-point" || ("key" in one && one.key === EDITS));
  const count = firstEdit < 0 ? queue.length : Math.max(firstEdit, 1);
  const intents = queue.slice(0, Math.min(count, MOST_AT_ONCE));
  const { link, hidden_students } = current;
  return { view: page.view.name, link, hidden_students, intents, attachment: attachment.wanted };
}

/** Points that came back the same keep their figure, so that a map is not drawn again before its job has a new one.
 * @type {(reply: ViewState, before: ViewState | null) => ViewState} */
function withSamePoints(reply, before) {
  const same = Object.entries(before?.scene?.figures ?? {}).filter(([panel, figure]) =>
    figure.layout?.meta.handles && JSON.stringify(figure) === JSON.stringify(reply.scene.figures[panel])
  );
  if (!same.length || String(reply.scene.pins) !== String(before?.scene.pins)) return reply;
  return { ...reply, scene: { ...reply.scene, figures: { ...reply.scene.figures, ...Object.fromEntries(same) } } };
}

/** Without a reply, the request has failed for good.
 * @type {(sent: Pick<UpdateRequest, "intents" | "attachment">, reply?: ViewState) => Transition} */
export const answered = ({ intents, attachment = null }, reply) => (state) => {
  const queue = state.queue.filter((intent) => !intents.includes(intent));
  const amendments = { ...state.amendments, ...reply?.amendments };
  const next = { ...state, queue, amendments, attachment: { ...state.attachment, answered: attachment } };
  if (!reply) return next;
  // A refusal lasts until the next edit, so a click that follows it does not sweep it away unread.
  const edited = intents.some(({ type }) => ["set", "preset", "reset", "remove-student", "edit-point"].includes(type));
  const stands = (/** @type {string} */ key) => !edited && reply.values[key] === state.current?.values[key];
  const typed = intents.filter((intent) => intent.type === "set");
  const messages = [
    ...state.messages.filter(({ key }) => stands(key) && !(key in reply.messages)),
    ...Object.entries(reply.messages).map(([key, text]) => ({
      key,
      text,
      typed: typed.findLast((t) => t.key === key),
    })),
  ];
  return { ...next, current: withSamePoints(reply, state.current), messages, jobs: reordered(state.jobs, reply.jobs) };
};

/** What the controls show: the latest reply, with the waiting intents that need no server to apply.
 * @param {State} state */
export function shownTexts({ current, queue, messages, draft }) {
  const values = { ...current?.values };
  const students = (current?.students ?? []).map((student) => ({ ...student }));
  const refused = messages.flatMap(({ typed }) => typed ?? []);
  for (const intent of [...refused, ...queue, ...(draft ? [draft] : [])]) {
    if (intent.type === "remove-student" && students.length > 1) students.splice(intent.student, 1);
    if (intent.type === "set") {
      ((intent.student == null ? values : students[intent.student]) ?? {})[intent.key] = intent.text;
    }
  }
  return { values, students };
}

/** The state once all that the user has typed or asked for is in the link.
 * @param {import("./store.js").Store} store */
export function afterIntents(store) {
  store.update(commitDraft);
  return store.until(({ queue }) => !queue.length);
}
