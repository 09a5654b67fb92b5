// @ts-check
// The buttons of a forecast. The table stays in the browser, and slider moves send only its short summary.

import { button, make, one, ROOT, save } from "../../../assets/scripts/dom.js";
import { queueIn } from "../../../assets/scripts/tables/picker.js";
import { startTable } from "../../../assets/scripts/tables/session.js";
import { SAMPLE, tableIn } from "../../../assets/scripts/tables/table.js";
import { rereading } from "./rereading.js";

/** @param {import("../../../assets/scripts/core/store.js").Store} store */
export function start(store) {
  const queue = queueIn(store);
  const check = button("Check it", () => queue({ task: "check" }), "button.primary");
  const saveForecast = button("Download forecast", () => queue({ task: "curves" }));
  const saveCheck = button("Download check", () => save(tableIn(store.state).check?.csv ?? "", "check.csv"));
  const sample = button("Back to the sample", () => queue({ task: "read", change: SAMPLE, restart: true }));
  const actions = make(
    "div.picker",
    {},
    make("div.presets", {}, check, saveForecast, saveCheck, sample),
    make("p.help", {}, "The server stores and logs nothing of your table."),
    make("a.onward", { href: `${ROOT}blend` }, "Blend your own models instead"),
  );

  startTable(store, {
    name: "data",
    holds: "forecast",
    actions,
    rereading,
    draw(table, values) {
      one(".view").classList.toggle("trees", values.model === "trees");
      check.hidden = saveForecast.hidden = Boolean(table.read?.ordered);
      [saveCheck.hidden, saveCheck.disabled] = [!table.check, table.tasks.length > 0];
      sample.hidden = table.source.file === null;
      const samples = store.state.page?.view?.controls.sample.options;
      return samples?.find(([value]) => value === values.sample)?.[1].toLowerCase();
    },
  });
}
