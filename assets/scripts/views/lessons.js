// @ts-check
// The page of lessons.

import { openChannel } from "../core/channel.js";
import { maybe, save } from "../dom.js";
import { lessonCard } from "./lessons/library.js";

/** @import { LessonReply, LessonRequest, ListedLesson } from "../protocol.d.ts" */

/** @param {import("../core/store.js").Store} store */
export function start(store) {
  /** @type {{ request: LessonRequest, receive(reply?: LessonReply): void }[]} */
  const waiting = [];
  /** @type {(request: LessonRequest) => Promise<LessonReply | undefined>} */
  const ask = (request) =>
    new Promise((resolve) => {
      waiting.push({ request, receive: (reply) => (waiting.shift(), resolve(reply)) });
      store.set({});
    });
  openChannel(store, "lesson", () => waiting[0] ?? null, 4000);

  /** @param {ListedLesson} lesson */
  async function download({ name }) {
    const reply = await ask({ task: "open", name });
    store.notify("export", reply?.refusal ?? "");
    if (reply?.file) save(reply.file, `${name}.toml`);
  }

  store.subscribe(async ({ page }, before) => {
    if (page === before.page || page?.view?.name !== "lessons") return;
    const lessons = (await ask({ task: "list" }))?.lessons ?? [];
    maybe('[data-slot="library"]')?.replaceChildren(...lessons.map((one) => lessonCard(one, { Download: download })));
  });
}
