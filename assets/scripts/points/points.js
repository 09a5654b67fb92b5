// @ts-check
// The data points that can be edited, and what Undo goes back to. Nothing here touches the page.

import { EDITS } from "../core/intents.js";

/** @import { Handles, Intent } from "../protocol.d.ts" */
/** @import { State } from "../core/store.js" */
/** @typedef {{ id: number, x: number, y: number, label?: number }} Point */

/** @type {(state: State) => Handles | undefined} */
export const handlesOf = ({ current }) =>
  Object.values(current?.scene.figures ?? {}).flatMap(({ layout }) => layout?.meta.handles ?? [])[0];

/** The id that the server gives to the next added point.
 * @param {Point[]} points */
export function freeId(points) {
  let id = -1;
  while (points.some((point) => point.id === id)) id--;
  return id;
}

/** The points of the latest reply, after the edits that still wait for theirs.
 * @type {(state: State) => Point[]} */
export function shownPoints(state) {
  const handles = handlesOf(state);
  if (!handles) return [];
  /** @type {Point[]} */
  let points = handles.ids.map((id, k) => ({ id, x: handles.x[k], y: handles.y[k], label: handles.labels[k] }));
  for (const intent of state.queue) {
    if (intent.type !== "edit-point") continue;
    const { action, x = 0, y = 0, label } = intent;
    const point = points.find(({ id }) => id === intent.point);
    if (action === "add") points.push({ id: freeId(points), x, y, label });
    if (action === "remove") points = points.filter((other) => other !== point);
    if (action === "move" && point) Object.assign(point, { x, y });
    if (action === "flip" && point) point.label = 1 - (point.label ?? 0);
  }
  return points;
}

/** The earlier texts of the edits, one for each gesture that changed them. */
export class UndoStack {
  /** @type {{ text: string, gesture?: string }[]} */
  #earlier = [];
  /** @type {WeakMap<Intent, string>} */
  #gestures = new WeakMap();

  get size() {
    return this.#earlier.length;
  }

  /** Intents of one gesture are undone together.
   * @type {(intent: Intent, gesture: string) => void} */
  expect(intent, gesture) {
    this.#gestures.set(intent, gesture);
  }

  /** @type {(now: State, before: State) => void} */
  follow(now, before) {
    const text = before.current?.values[EDITS];
    if (text === undefined || text === now.current?.values[EDITS]) return;
    // Such a request holds one intent, which may have given way to the next stop of its drag since.
    const gesture = this.#gestures.get(before.queue[0]);
    if (gesture === "undo" || (gesture && gesture === this.#earlier.at(-1)?.gesture)) return;
    this.#earlier.push({ text, gesture });
  }

  /** The intent that goes one step back. Edits that came with the link go one by one, the latest first.
   * @type {(state: State) => Intent} */
  back({ current }) {
    const text = this.#earlier.pop()?.text ?? (current?.values[EDITS] ?? "").split(",").slice(0, -1).join(",");
    const intent = /** @type {const} */ ({ type: "set", key: EDITS, text });
    this.expect(intent, "undo");
    return intent;
  }
}
