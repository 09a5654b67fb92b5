// @ts-check
// The lesson channel: first what the user asks for, then reviews of the draft once the typing rests.

import { openChannel } from "../../../assets/scripts/core/channel.js";
import { drafts } from "../../../assets/scripts/drafts/store.js";
import { withoutAside } from "../../../assets/scripts/drafts/stored.js";
import { answered, nextQuestion } from "./edits.js";

/** @import { Store } from "../../../assets/scripts/core/store.js" */
/** @import { LessonReply, LessonRequest } from "../../../assets/scripts/protocol.d.ts" */

const REST = 400;
const MOST_BYTES = 990_000; // a larger request gets no answer from the server
const TOO_LARGE = "This is far more text than a lesson can have. Shorten it to go on.";

/** @param {LessonRequest} request */
const fits = (request) => new Blob([JSON.stringify(request)]).size <= MOST_BYTES;

/** @type {(request: LessonRequest) => LessonRequest} */
const toSend = ({ draft, step, ...rest }) => ({
  ...rest,
  draft: draft && { ...draft, step: draft.step?.map(withoutAside) },
  step: step && withoutAside(step),
});

/** @type {{ request: LessonRequest, receive(reply?: LessonReply): void }[]} */
const waiting = [];

/** @type {(request: LessonRequest) => Promise<Partial<LessonReply>>} */
export const ask = (request) =>
  new Promise((resolve) => {
    if (!fits(request)) return resolve({ refusal: TOO_LARGE });
    waiting.push({ request: toSend(request), receive: (reply) => (waiting.shift(), resolve(reply ?? {})) });
    drafts.set({}); // which wakes the channel
  });

/** @param {Store} store */
export function openLessonChannel(store) {
  let timer = 0;
  const wake = () => store.set({});

  openChannel(store, "lesson", () => {
    if (waiting.length) return waiting[0];
    const { page, current } = store.state;
    const request = !timer && page?.view?.name === "lessons" && !current?.values.mode && nextQuestion(drafts.state);
    if (request && !fits(request)) queueMicrotask(() => drafts.update(answered(request)));
    if (!request || !fits(request)) return null;
    return { request: toSend(request), receive: (reply) => drafts.update(answered(request, reply)) };
  }, 30000);

  drafts.subscribe(({ draft }, before) => {
    if (draft === before.draft) return wake();
    clearTimeout(timer);
    timer = setTimeout(() => ((timer = 0), wake()), REST);
  });
}
