// @ts-check
// One request in flight at a time, sent again until the server answers it.

import { call, serverAnswers } from "./requests.js";

/** @import { Channels } from "../protocol.d.ts" */
/** @import { Store } from "./store.js" */

const FIRST_LOOK = 2000; // milliseconds without a reply before we ask if the server is there
const OVERLOADED_GAP = 200; // at least, between two requests to an overloaded server
const GONE = "The server is not answering. Your settings are kept, and this page keeps trying.";
const BUSY = "The server is busy, so some work is waiting its turn. Trying again…";

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** Random waits keep a lecture hall from coming back all at once.
 * @param {number} failures */
const backOff = (failures) => sleep(Math.min(150 * 2 ** failures, 3000) * (0.5 + Math.random()));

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
  let [free, failures, wait] = [true, 0, patience];

  /** Gives a request up once it is overdue, or once a server that was gone is back.
   * @param {AbortController} attempt */
  async function watch(attempt) {
    const deadline = Date.now() + wait - FIRST_LOOK;
    for (let wasGone = false; !attempt.signal.aborted;) {
      const up = await serverAnswers();
      if (attempt.signal.aborted) return;
      store.notify("gone", up ? "" : GONE);
      if (up && (wasGone || Date.now() >= deadline)) {
        wait = wasGone ? patience : 2 * wait;
        return attempt.abort();
      }
      wasGone = !up;
      await sleep(up ? FIRST_LOOK : 1000);
    }
  }

  /** @param {NonNullable<ReturnType<typeof next>>} asked */
  async function exchange({ request, receive }) {
    const [attempt, start] = [new AbortController(), Date.now()];
    const timer = setTimeout(watch, FIRST_LOOK, attempt);
    const { reply, busy, error, overloaded, lost } = await call(name, request, attempt.signal);
    const givenUp = attempt.signal.aborted;
    clearTimeout(timer);
    attempt.abort();
    if (lost && givenUp) return;
    failures = busy || lost ? failures + 1 : 0;
    // One lost request is no news, nor is one step of slow work that has to wait.
    store.notify("gone", lost && failures > 1 ? GONE : "");
    store.notify(`busy-${name}`, busy && (failures > 1 || name !== "work") ? BUSY : "", "status");
    if (failures) return backOff(failures);
    wait = patience;
    store.notify(`error-${name}`, error ?? "");
    receive(reply);
    if (overloaded) await sleep(start + OVERLOADED_GAP - Date.now());
  }

  function send() {
    const asked = next();
    free = !asked;
    if (asked) exchange(asked).finally(send);
    else store.notify(`busy-${name}`, "");
  }

  store.subscribe(() => free && send());
}
