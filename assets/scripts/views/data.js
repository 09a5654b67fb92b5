// @ts-check
// The view of a user's table. The table lives here, in the page; sliders send only the forecast's short summary.

import { openChannel } from "../core/channel.js";
import { save } from "../dom.js";
import { buildPicker } from "./picker.js";
import { addTask, nextTask, taskDone, withTable } from "./table.js";

/** @param {import("../core/store.js").Store} store */
export function start(store) {
  const here = () => store.state.page?.view?.name === "data";
  const picker = buildPicker(store);

  openChannel(store, "table", () => {
    const [asked, next] = [store.state, here() ? nextTask(store.state) : null];
    return next && {
      request: next.request,
      receive(reply) {
        if (reply?.csv && next.task.task === "curves") save(reply.csv, "forecast.csv");
        if (here()) store.update(taskDone(next.task, asked, reply));
      },
    };
  }, 45000);

  store.subscribe(({ page, current, table }, before) => {
    if (!here() || !current) return;
    if (page !== before.page) {
      picker.mount();
      return store.update(withTable(({ read }) => ({ tasks: read ? [] : [{ task: "read" }], refusal: null })));
    }
    if (!table || table !== store.state.table) return;
    if (table !== before.table) picker.draw(table);
    if (table.check && table.check.link !== current.own_link) store.update(withTable(() => ({ check: null })));
    // A blend is judged on rows that the seed picks.
    const stale = table.source.holds === "blend" && table.seed !== current.values.seed;
    if (stale && !table.tasks.length && !table.refusal) {
      store.update((state) => addTask({ task: "read" })(withTable(() => ({ seed: current.values.seed }))(state)));
    }
  });
}
