// @ts-check
// Lets a user edit the main plot's data points. The pointer and the keyboard both act through the editor here.

import { afterIntents, ask, EDITS } from "../core/intents.js";
import { around, make, maybe, one, setText } from "../dom.js";
import { geometryOf } from "./geometry.js";
import { keyHelp, watchKeys } from "./keys.js";
import { freeId, handlesOf, shownPoints, UndoStack } from "./points.js";
import { watchPresses } from "./presses.js";
import { buildToolbar, toolsFor } from "./toolbar.js";

/** @import { EditPoint } from "../protocol.d.ts" */
/** @import { Store } from "../core/store.js" */

export class PointEditor {
  #store;
  #stack = new UndoStack();
  #tools;
  #toolbar;
  #spoken = make("p.spoken", { role: "status" });
  #gestures = 0;
  /** The id of the point that the ring is on; 0 for none. */
  chosen = 0;

  /** @param {Store} store
   * @param {string} noun */
  constructor(store, noun) {
    this.#store = store;
    this.noun = noun;
    this.labelled = Boolean(handlesOf(store.state)?.labels.length);
    const tools = this.#tools = toolsFor(noun, this.labelled);
    this.tool = tools[0];
    this.#toolbar = buildToolbar(tools, {
      choose: (tool) => ((this.tool = tool), this.draw()),
      undo: () => this.undo(),
      clear: () => store.update(ask({ type: "set", key: EDITS, text: "" })),
    });
    this.plot = /** @type {PlotElement} */ (one(".main .plot"));
    this.ring = make("div.point-ring", {
      tabindex: 0,
      role: "application",
      "aria-label": `Edit the ${noun}s by keyboard`,
      "aria-describedby": "point-keys",
    });
    const keys = make("p.point-keys", { id: "point-keys" }, keyHelp(noun, this.labelled));
    this.layer = make("div.point-layer", {}, this.ring, keys, this.#spoken);
    this.plot.after(this.layer, this.#toolbar.element);
    this.plot.addEventListener("plotted", () => this.draw());
    watchPresses(this);
    watchKeys(this);
  }

  get points() {
    return shownPoints(this.#store.state);
  }

  get point() {
    return this.points.find(({ id }) => id === this.chosen);
  }

  /** A name for the intents that make one step of Undo, and one of the browser's history. */
  newGesture() {
    return `point ${++this.#gestures}`;
  }

  /** @type {(change: Omit<EditPoint, "type">, gesture?: string) => void} */
  edit(change, gesture = this.newGesture()) {
    if (!handlesOf(this.#store.state)) return; // the plot shows something else for now
    const intent = /** @type {const} */ ({ type: "edit-point", ...change });
    this.chosen = change.point ?? freeId(this.points);
    this.#stack.expect(intent, gesture);
    this.#store.update(ask(intent, gesture));
  }

  async undo() {
    do await afterIntents(this.#store); while (this.#store.state.queue.length); // another Undo was waiting too
    const { state } = this.#store;
    if (!this.plot.isConnected || !(this.#stack.size || state.current?.values[EDITS])) return;
    this.#store.update(ask(this.#stack.back(state)));
    this.say("Undone.");
  }

  /** Tells a screen reader what happened, and then of the chosen point.
   * @param {string} [news] */
  say(news = "") {
    const { point } = this;
    const name = point && (point.id < 0 ? `added ${this.noun} ${-point.id}` : `${this.noun} ${point.id}`);
    const label = this.labelled ? `, label ${point?.label}` : "";
    const where = point ? `On ${name}, at ${point.x.toFixed(2)}, ${point.y.toFixed(2)}${label}.` : "";
    setText(this.#spoken, `${news} ${where}`.trim());
  }

  /** @type {Parameters<Store["subscribe"]>[0]} */
  follow(now, before) {
    if (now.page === before.page) this.#stack.follow(now, before);
    // A step of the story says what to do with the first tool.
    if (now.current?.values.story !== before.current?.values.story) this.tool = this.#tools[0];
    if (now.current !== before.current || now.queue !== before.queue) this.draw();
  }

  draw() {
    this.layer.hidden = this.#toolbar.element.hidden = !handlesOf(this.#store.state);
    this.#toolbar.draw(this.#store.state, this.tool, this.#stack.size > 0);
    this.plot.dataset.tool = this.tool.action;
    const [point, geometry] = [this.point, this.chosen ? geometryOf(this.plot) : null];
    const at = point && geometry?.pixelOf(point);
    this.ring.classList.toggle("placed", Boolean(at && geometry?.holds(at)));
    if (!at || !geometry?.holds(at)) return;
    const corner = this.layer.getBoundingClientRect();
    this.ring.style.translate = `${at.x - corner.left}px ${at.y - corner.top}px`;
  }
}

/** @param {Store} store */
export function startPointEditing(store) {
  /** @type {PointEditor | null} */
  let editor = null;
  store.subscribe((now, before) => {
    if (now.page !== before.page) {
      const control = now.page?.view?.controls[EDITS];
      editor = control ? new PointEditor(store, control.noun) : null;
    }
    editor?.follow(now, before);
  });
  addEventListener("keydown", (event) => {
    const undoes = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
    if (!editor || !undoes || around(event, "input, textarea") || maybe("dialog[open]")) return;
    event.preventDefault();
    editor.undo();
  });
}
