// @ts-check
// The view of a user's table. The table lives here, in the page; sliders send only the forecast's short summary.

import { openChannel } from "../../../assets/scripts/core/channel.js";
import { make, one, save } from "../../../assets/scripts/dom.js";
import { buildPicker } from "./picker.js";
import { addTask, nextTask, questioned, rereading, tableIn, taskDone, withTable } from "./table.js";

/** @param {import("../../../assets/scripts/core/store.js").Store} store */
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

  const leftOut = make(
    "p.left-out",
    {},
    "Your table is left out: the link holds only the settings, and opens a sample.",
  );
  one(".share .address").after(leftOut);

  store.subscribe((now, before) => {
    const [{ page, current, pressing }, table] = [now, tableIn(now)];
    leftOut.hidden = !here();
    if (!here() && table.tasks.length) return store.update(withTable(() => ({ tasks: [] })));
    if (!here() || !current) return;
    if (page !== before.page) {
      picker.mount();
      return store.update(withTable((old) => {
        const task = old.read ? rereading(old, current.values) : { task: /** @type {const} */ ("read") };
        // The link's own λ and c stand, also on another sample.
        return { tasks: task ? [{ ...task, restart: false }] : [], refusal: null };
      }));
    }
    if (table !== tableIn(store.state)) return;
    const stale = table !== tableIn(before) || before.pressing;
    if (!pressing && (stale || current !== before.current)) picker.label(table, current.values);
    if (!pressing && stale) picker.draw(table);
    // In time order the check is the whole picture, and names its own settings until the next one comes.
    const outdated = table.check && !table.check.ordered && table.check.link !== current.own_link;
    if (outdated) store.update(withTable(() => ({ check: null })));
    const task = !table.tasks.length && !pressing && !questioned(table) && rereading(table, current.values);
    // Noting the settings now keeps a reading that fails from being asked for again and again.
    if (task) store.update((state) => addTask(task)(withTable(() => ({ settings: current.values }))(state)));
  });
}
