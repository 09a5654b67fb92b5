// @ts-check
// A snapshot is the server's reply for one stop of a slider. Those that the page holds answer a drag at once.
// Nothing here touches the page or the network.

import { answered, sameControl } from "./intents.js";

/** @import { AheadReply, UpdateRequest, ViewState } from "../protocol.d.ts" */
/** @import { State, Transition } from "./store.js" */
/** @typedef {{ key: string, student?: number }} Slider */
/** @typedef {{ context: string, byStop: Map<string, ViewState> }} Snapshots for one slider, while all else stays */

/** Everything about some settings but the slider's own value.
 * @type {(slider: Slider, settings: ViewState) => string} */
export function contextOf({ key, student }, { values, students, hidden_students }) {
  const others = student === undefined ? [] : students.filter((_, k) => k !== student).map((one) => one[key]);
  return JSON.stringify([key, student, { ...values, [key]: "" }, others, hidden_students]);
}

/** @type {(slider: Slider, settings: ViewState) => string} */
export const valueOf = ({ key, student }, { values, students }) =>
  (student === undefined ? values : students[student])?.[key];

/** The snapshots that hold for the active slider and the present settings. None is of a user's table.
 * @type {(state: State) => Snapshots["byStop"]} */
export function held({ activeSlider, current, snapshots, attachment }) {
  const hold = activeSlider && current && !attachment.wanted && snapshots?.context === contextOf(activeSlider, current);
  return hold ? snapshots.byStop : new Map();
}

/** Keeps each reply that moved the active slider and did nothing else, since only that is the same from any stop.
 * @type {(replies: ViewState[]) => Transition} */
export const withSnapshots = (replies) => (state) => {
  const { activeSlider, current } = state;
  if (!activeSlider || !current) return state;
  const [context, byStop] = [contextOf(activeSlider, current), new Map(held(state))];
  for (const reply of replies) {
    const plain = !Object.keys(reply.messages).length && contextOf(activeSlider, reply) === context;
    if (plain) byStop.set(valueOf(activeSlider, reply), reply);
  }
  return { ...state, snapshots: { context, byStop } };
};

/** Answers a move from the snapshots. If its own is missing, the nearest on the way there shows meanwhile.
 * @type {Transition} */
export function fromSnapshots(state) {
  const { queue: [move, ...later], activeSlider, current, page } = state;
  if (move?.type !== "set" || later.length || !activeSlider || !current || !sameControl(move, activeSlider)) {
    return state;
  }
  const [snapshots, stops] = [held(state), page?.view?.controls[move.key].stops ?? []];
  const exact = snapshots.get(move.text);
  if (exact) return answered({ intents: [move] }, exact)(state);
  const [from, to] = [stops.indexOf(valueOf(activeSlider, current)), stops.indexOf(move.text)];
  if (from < 0 || to < 0 || !state.gesture.name) return state;
  const way = from < to ? stops.slice(from + 1, to).reverse() : stops.slice(to + 1, from);
  const nearest = snapshots.get(way.find((stop) => snapshots.has(stop)) ?? "");
  return nearest ? answered({ intents: [] }, nearest)(state) : state;
}

/** The reply to an update that was sent when `shown` was current. Snapshots may have overtaken it since.
 * @type {(sent: UpdateRequest, shown: ViewState | null, reply?: ViewState) => Transition} */
export const updated = (sent, shown, reply) => (state) => {
  const [move, ...later] = sent.intents;
  const moved = move?.type === "set" && !later.length && !sent.attachment && reply && reply.link !== sent.link;
  const next = moved && state.activeSlider && sameControl(move, state.activeSlider)
    ? withSnapshots([reply])(state)
    : state;
  const overtaken = state.current !== shown && !state.queue.includes(move);
  return overtaken ? next : answered(sent, reply)(next);
};

/** A copy with some parts replaced, which shares all the others.
 * @type {(whole: any, changes: AheadReply["snapshots"][number]) => any} */
function changed(whole, changes) {
  const [root, copies] = [[whole], new Set()];
  for (const [path, part] of changes) {
    /** @type {[any, string | number]} */
    let [parent, key] = [root, 0];
    for (const step of path) {
      const old = parent[key];
      if (!copies.has(old)) copies.add(parent[key] = Array.isArray(old) ? [...old] : { ...old });
      [parent, key] = [parent[key], step];
    }
    parent[key] = part;
  }
  return root[0];
}

/** Each snapshot of a batch comes as its differences from the one before.
 * @type {(reply: AheadReply) => ViewState[]} */
export function unpacked({ snapshots }) {
  /** @type {ViewState} */
  let last;
  return snapshots.map((changes) => (last = changed(last, changes)));
}
