// @ts-check
// What can be done with a user's own blend: apply it to new rows, and download the result or the weights.

import { button, make, save } from "../../../assets/scripts/dom.js";
import { dropZone, queueFiles } from "../../../assets/scripts/tables/drop.js";
import { queueIn, refusalNodes } from "../../../assets/scripts/tables/picker.js";
import { startTable } from "../../../assets/scripts/tables/session.js";
import { filesOf, NONE, tableIn, withTable } from "../../../assets/scripts/tables/table.js";

/** @import { Table } from "../../../assets/scripts/tables/table.js" */

/** @param {import("../../../assets/scripts/core/store.js").Store} store */
export function start(store) {
  const table = () => tableIn(store.state);
  const newRows = dropZone(
    true,
    (files) => {
      const held = filesOf(table().source).map(({ file }) => file);
      // Only a workbook has sheets.
      const change = files.some(({ name }) => /\.xlsx$/i.test(name)) ? {} : { sheet: null };
      queueFiles(store, files, { task: "apply", change }, held);
    },
    [make("b", {}, "Now drop their predictions for new rows"), make("span", {}, "You get a file of blended ones")],
  );
  const outcome = make("div.message");
  const saveWeights = button("Download weights", () => save(table().read?.csv ?? "", "weights.csv"));
  const sample = button("Back to the sample", () => store.update(withTable(() => NONE)));
  const actions = make("div.picker", {}, newRows, outcome, make("div.presets", {}, saveWeights, sample));

  /** @param {NonNullable<Table["applied"]>} applied */
  function outcomeOf(applied) {
    const csv = applied.reply?.csv;
    if (!csv) return refusalNodes(applied, (change) => queueIn(store)({ task: "apply", change }));
    const download = button("Download blended.csv", () => save(csv, "blended.csv"), "button.primary");
    return [download, make("div.quiet", { role: "status" }, applied.text)];
  }

  /** @type {Table["applied"]} */
  let shown = null;

  startTable(store, {
    name: "blend",
    holds: "blend",
    actions,
    // The seed picks the rows that judge and shrink the weights.
    rereading: ({ read, settings }, { seed }) => (read && settings?.seed !== seed ? { task: "read" } : null),
    draw({ applied, tasks }) {
      saveWeights.disabled = tasks.length > 0;
      if (applied !== shown) outcome.replaceChildren(...(applied ? outcomeOf(applied) : []));
      shown = applied;
    },
  });
}
