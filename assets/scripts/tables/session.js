// @ts-check
// Runs a view's table: sends its tasks to the server, and keeps its form in step with the store.

import { openChannel } from "../core/channel.js";
import { make, one, save } from "../dom.js";
import { buildPicker } from "./picker.js";
import { addTask, nextTask, questioned, tableIn, taskDone, withTable } from "./table.js";

/** @import { Store } from "../core/store.js" */
/** @import { Table, Task } from "./table.js" */

/**
 * @typedef {object} TableView
 * @property {string} name
 * @property {"forecast" | "blend"} holds
 * @property {HTMLElement} actions for the slot "buttons"
 * @property {(table: Table, values: Record<string, string>) => Task | null} rereading a reading that is now needed
 * @property {(table: Table, values: Record<string, string>) => string | void} draw the actions; gives the sample's name
 */

/** @type {(store: Store, view: TableView) => void} */
export function startTable(store, { name, holds, actions, rereading, draw }) {
  const here = () => store.state.page?.view?.name === name;
  const picker = buildPicker(store, holds);

  openChannel(store, "table", () => {
    const [asked, next] = [store.state, here() ? nextTask(store.state) : null];
    return next && {
      request: { ...next.request, holds },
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
    if (!here() || !current) return;
    if (page !== before.page) {
      picker.mount();
      one('[data-slot="buttons"]').append(actions);
      return store.update(withTable((old) => {
        const task = rereading(old, current.values);
        // The link's own settings stand, also on another sample.
        return { tasks: task ? [{ ...task, restart: false }] : [], refusal: null };
      }));
    }
    if (table !== tableIn(store.state)) return;
    const stale = table !== tableIn(before) || before.pressing;
    if (!pressing && (stale || current !== before.current)) picker.label(table, draw(table, current.values) ?? "");
    if (!pressing && stale) picker.draw(table);
    // In time order the check is the whole picture, and names its own settings until the next one comes.
    const outdated = table.check && !table.check.ordered && table.check.link !== current.own_link;
    if (outdated) store.update(withTable(() => ({ check: null })));
    const idle = table.read && !table.tasks.length && !pressing && !questioned(table);
    const task = idle && rereading(table, current.values);
    // Noting the settings now keeps a reading that fails from being asked for again and again.
    if (task) store.update((state) => addTask(task)(withTable(() => ({ settings: current.values }))(state)));
  });
}
