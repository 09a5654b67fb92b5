// @ts-check
// Connects the store to the server: opening views, updating them, and chaining their slow work.

import { all, one } from "../dom.js";
import { nodesOf } from "../layout.js";
import { fetchAhead } from "./ahead.js";
import { amended } from "./remembered.js";
import { openChannel } from "./channel.js";
import { answered, nextUpdate } from "./intents.js";
import { nextStep, stepped } from "./jobs.js";
import { updated } from "./snapshots.js";

/** @import { OpenReply } from "../protocol.d.ts" */
/** @import { State, Store } from "./store.js" */

const REST = 250; // markers wait until the sliders have been still this long
const VIA = /** @type {const} */ ({ load: "address", history: "address", link: "link", inherit: "inherit" });

/** @param {Store} store */
export function startSession(store) {
  openPages(store);
  fetchAhead(store);

  openChannel(store, "update", () => {
    const [{ page, current }, request] = [store.state, nextUpdate(store.state)];
    return request && {
      request,
      receive: (reply) => store.state.page === page && store.update(updated(request, current, reply)),
    };
  }, 2000);

  openChannel(store, "work", () => {
    const [{ page }, step] = [store.state, nextStep(store.state)];
    if (!step || !page?.view) return null;
    const { job, progress } = step;
    return {
      request: { view: page.view.name, link: job.link, job: job.job, pinned: job.pinned, progress },
      receive: (reply) => store.state.page === page && store.set({ jobs: stepped(store.state.jobs, job, reply) }),
    };
  }, 4000);

  const watcher = new IntersectionObserver((entries) => {
    const inSight = new Set(store.state.inSight);
    for (const { target, isIntersecting } of entries) {
      inSight[isIntersecting ? "add" : "delete"](target.getAttribute("data-panel") ?? "");
    }
    store.set({ inSight: [...inSight] });
  }, { rootMargin: "600px" });

  let restTimer = 0;
  store.subscribe((now, before) => {
    if (now.page !== before.page) watcher.disconnect();
    if (now.page !== before.page && now.page) all("[data-panel]").forEach((panel) => watcher.observe(panel));
    if (now.gesture === before.gesture) return;
    clearTimeout(restTimer);
    restTimer = setTimeout(() => store.set({ resting: true }), REST);
  });
}

/** @param {Store} store */
function openPages(store) {
  const started = new Set();
  /** @type {State["opening"]} */
  let received = null;

  /** A view's own script is a module with a `start`.
   * @param {string} path from the root of the repository */
  async function startScript(path) {
    const script = await import(`../../../${path}`);
    if (!started.has(path)) script.start(store);
    started.add(path);
  }

  /** @type {(opening: NonNullable<State["opening"]>, reply: OpenReply) => Promise<void>} */
  async function show(opening, { layout, title, view, state, inherited, lesson }) {
    one("main").replaceChildren(...nodesOf(layout));
    const failed = () => store.notify("error-open", "Part of this page could not be loaded. Please reload it.");
    if (view?.script) await startScript(view.script).catch(failed);
    if (opening !== store.state.opening) return;
    const page = { view, title, arrival: opening.arrival, inherited, lesson };
    store.update((before) => answered({ intents: [] }, state ?? undefined)({ ...before, opening: null, page }));
  }

  /** @type {(opening: NonNullable<State["opening"]>, reply?: OpenReply) => void} */
  function receive(opening, reply) {
    received = opening;
    // A link's settings count even if the user has moved on before it was shown.
    store.set({ remembered: amended(store.state.remembered, reply?.state?.amendments) });
    if (reply && opening === store.state.opening) show(opening, reply);
  }

  // The document may hold the first reply. It names its address, since a cache may have mixed up two queries.
  /** @type {{ path: string, query: string, reply: OpenReply } | null} */
  const first = JSON.parse(one("#first-reply").textContent);
  const stop = store.subscribe(({ opening }) => {
    if (!opening) return;
    stop();
    if (first?.path === opening.path && first.query === opening.query.slice(1)) receive(opening, first.reply);
  });

  openChannel(store, "open", () => {
    const { opening, remembered } = store.state;
    if (!opening || opening === received) return null;
    return {
      request: {
        path: opening.path,
        query: opening.query,
        via: VIA[opening.arrival],
        remembered,
        packed_lesson: opening.hash.slice(1),
      },
      receive: (reply) => receive(opening, reply),
    };
  }, 4000);
}
