// @ts-check
// One numbered request in flight at a time, sent again until the server answers it.

/** @import { Channels } from "../protocol.d.ts" */
/** @import { Store } from "./store.js" */

const FIRST_LOOK = 2000; // milliseconds without a reply before we ask if the server is there
const GONE = "The server is not answering. Your settings are kept, and this page keeps trying.";
const BUSY = "The server is busy, so slow work is waiting its turn. Trying again…";

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

function serverAnswers() {
  const address = `${globalThis.document?.documentElement.dataset.root}healthz`;
  return fetch(address, { cache: "no-store", signal: AbortSignal.timeout(5000) }).then(({ ok }) => ok, () => false);
}

/**
 * Whenever the channel is free, `next` says what to ask and what to do with the reply, which is missing if the
 * request failed. It is asked again for a retry, so a retry is never out of date.
 * @template {keyof Channels} Name
 * @param {Store} store
 * @param {Name} name
 * @param {() => { request: Channels[Name]["request"], receive(reply?: Channels[Name]["reply"]): void } | null} next
 * @param {number} patience milliseconds that a server that is up gets to answer, doubled for each retry
 */
export function openChannel(store, name, next, patience) {
  /** @type {ReturnType<typeof next>} */
  let sent = null;
  let [seq, refusals, timer] = [0, 0, 0];

  function send(wait = patience) {
    sent = next();
    if (!sent) return store.notify(`busy-${name}`, "");
    dash_clientside.set_props(`${name}-request`, { data: { ...sent.request, seq: ++seq } });
    timer = setTimeout(watch, FIRST_LOOK, seq, wait);
  }

  /** Dash tells no one of a failed request.
   * @type {(number: number, wait: number) => Promise<void>} */
  async function watch(number, wait) {
    const deadline = Date.now() + wait - FIRST_LOOK;
    for (let wasGone = false; number === seq;) {
      const up = await serverAnswers();
      if (number !== seq) return;
      store.notify("gone", up ? "" : GONE);
      if (up && (wasGone || Date.now() >= deadline)) return send(wasGone ? patience : 2 * wait);
      wasGone = !up;
      await sleep(up ? FIRST_LOOK : 1000);
    }
  }

  /** @param {{ seq: number, reply?: Channels[Name]["reply"], busy?: boolean, error?: string }} answer */
  function receive(answer) {
    if (!sent || answer?.seq !== seq) return;
    seq++; // nothing else can answer that request now
    clearTimeout(timer);
    refusals = answer.busy ? refusals + 1 : 0;
    store.notify("gone", "");
    store.notify(`busy-${name}`, refusals > 1 ? BUSY : "", "status");
    // Random waits keep a lecture hall from coming back all at once.
    if (answer.busy) return void setTimeout(() => send(), Math.min(150 * 2 ** refusals, 3000) * (0.5 + Math.random()));
    store.notify(`error-${name}`, answer.error ?? "");
    try {
      sent.receive(answer.reply);
    } finally {
      send();
    }
  }

  dash_clientside.lab = { ...dash_clientside.lab, [name]: receive };
  store.subscribe(() => sent ?? send());
}
