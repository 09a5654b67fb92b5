// @ts-check
// When a table has to go to the server again.

import { SAMPLE } from "../../../assets/scripts/tables/table.js";

/** A reading, if there is none yet, or if it was made at settings that no longer serve.
 * @type {import("../../../assets/scripts/tables/session.js").TableView["rereading"]} */
export function rereading({ source, read, settings }, values) {
  if (!read || !settings) return { task: "read" };
  if (source.file === null && settings.sample !== values.sample) return { task: "read", change: SAMPLE, restart: true };
  if (read.ordered) return Object.keys(values).every((key) => settings[key] === values[key]) ? null : { task: "check" };
  // Trees take seconds to grow, so only those who ask wait for them.
  return values.model === "trees" && settings.model !== "trees" && !read.is_sample ? { task: "read" } : null;
}
