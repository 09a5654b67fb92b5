// @ts-check
// The page's one store. Its state is never changed in place: a transition returns the next one.

/** @import { Intent, InheritedSetting, Scene, SetValue, ShownStep, ViewInfo, ViewState } from "../protocol.d.ts" */

/**
 * @typedef {object} State
 * @property {{ path: string, query: string, hash: string, arrival: Arrival } | null} opening the address being fetched
 * @property {Page | null} page the one that is open
 * @property {ViewState | null} current the server's latest reply
 * @property {Intent[]} queue what no reply has covered yet, in order
 * @property {{ name: string }} gesture made anew for each intent, and named if it is one of a run, as in a drag
 * @property {import("./snapshots.js").Slider | null} activeSlider the slider that the user last moved, or is about to
 * @property {import("./snapshots.js").Snapshots | null} snapshots replies for its other stops
 * @property {SetValue | null} draft what is being typed
 * @property {Message[]} messages
 * @property {{ wanted: unknown, answered: unknown }} attachment sent with each update; never in the link
 * @property {import("./jobs.js").Job[]} jobs
 * @property {boolean} resting the sliders have been still for a moment
 * @property {string[]} inSight the panels that are on the screen, or near it
 * @property {"none" | "in sight" | "all"} drawn the plots that match the settings
 * @property {boolean} pressing a button is held down, so nothing may move from under it
 * @property {boolean} playing
 * @property {Record<string, { text: string, role: string }>} notices banners, by topic
 * @property {{ scene: Scene, alone: boolean } | null} overlay a view's own scene, over the server's or instead
 * @property {Record<string, { tasks: unknown[] }>} scriptStates by view; each outlasts its page, and is busy with tasks
 * @property {Record<string, string>} remembered the settings that the user changed on earlier views, by meaning
 * @property {ViewState["amendments"]} amendments what they have changed, or changed back, on this one
 * @property {Record<string, import("./steps.js").Mark>} marks how far the reader has come on each step of a lesson
 */
/** @typedef {"load" | "link" | "inherit" | "history"} Arrival "inherit" is a link that the user's changes follow */
/** @typedef {{ view: ViewInfo | null, title: string, arrival: Arrival, inherited: InheritedSetting[], lesson: ShownStep | null }} Page */
/** @typedef {{ key: string, text: string, typed?: SetValue }} Message */
/** @typedef {(state: State) => State} Transition */

/** @type {State} */
export const EMPTY = {
  opening: null,
  page: null,
  current: null,
  queue: [],
  gesture: { name: "" },
  activeSlider: null,
  snapshots: null,
  draft: null,
  messages: [],
  attachment: { wanted: null, answered: null },
  jobs: [],
  resting: true,
  inSight: [],
  drawn: "none",
  pressing: false,
  playing: false,
  notices: {},
  overlay: null,
  scriptStates: {},
  remembered: {},
  amendments: {},
  marks: {},
};

/** @template T */
export class BaseStore {
  /** @type {Set<(now: T, before: T) => void>} */
  #listeners = new Set();
  #notifying = false;

  /** @param {T} state */
  constructor(state) {
    this.state = state;
  }

  /** Every listener hears of the same states in the same order, even if one of them updates.
   * @param {(state: T) => T} transition */
  update(transition) {
    let told = this.state;
    this.state = transition(told);
    if (this.#notifying) return;
    this.#notifying = true;
    try {
      for (let now; (now = this.state) !== told; told = now) this.#listeners.forEach((tell) => tell(now, told));
    } finally {
      this.#notifying = false;
    }
  }

  /** @param {Partial<T>} fields */
  set(fields) {
    this.update((state) => ({ ...state, ...fields }));
  }

  /** @param {(now: T, before: T) => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** @type {(condition: (state: T) => boolean) => Promise<T>} */
  until(condition) {
    return new Promise((resolve) => {
      const look = () => condition(this.state) && stop() && resolve(this.state);
      const stop = this.subscribe(look);
      look();
    });
  }
}

/** @extends {BaseStore<State>} */
export class Store extends BaseStore {
  constructor() {
    super(EMPTY);
  }

  /** An empty text takes the banner away.
   * @type {(topic: string, text: string, role?: string) => void} */
  notify(topic, text, role = "alert") {
    const { notices } = this.state;
    if ((notices[topic]?.text ?? "") !== text) this.set({ notices: { ...notices, [topic]: { text, role } } });
  }
}
