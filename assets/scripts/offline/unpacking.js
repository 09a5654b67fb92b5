// @ts-check
// Reads what `components/offline/` put into the file.

import { all } from "../dom.js";
import { bytesOf } from "../plots.js";

/** @import { JobOrder, Scene, ShownStep, ViewInfo, ViewState } from "../protocol.d.ts" */
/** @typedef {Pick<ViewState, "link" | "values" | "students" | "preset" | "scene">} Shown */
/** @typedef {Shown & { jobs: [JobOrder, Scene | null][] }} Snapshot */

/**
 * @typedef {object} StoredPage a view, or a step of a lesson
 * @property {ViewInfo} view with only the sliders that work, and only their stops that are stored
 * @property {string} title
 * @property {ShownStep | null} lesson
 * @property {Record<string, import("../layout.js").Content>} layouts by mode
 * @property {string[]} notes on what is fixed, and what was coarsened
 * @property {Record<string, string>} left_out by job: what its slot says where it is not stored
 * @property {Record<string, string>[]} positions the sliders' values in each snapshot
 * @property {number} opening the position to start at
 * @property {number[][]} snapshots each is JSON, as the numbers of its pieces
 * @property {string[]} pieces
 * @property {string} cut what stands between two pieces
 */

/** The text that an element holds as gzip in base64.
 * @param {HTMLElement} element */
export function inflated(element) {
  const bytes = new Blob([bytesOf(element.textContent)]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

export const pageCount = () => all(".packed-page").length;

/** @type {(number: number) => Promise<StoredPage>} counted from 1 */
export const storedPage = async (number) => JSON.parse(await inflated(all(".packed-page")[number - 1]));

/** @type {(page: StoredPage, position: number) => Snapshot} */
export const snapshotAt = ({ snapshots, pieces, cut }, position) =>
  JSON.parse(snapshots[position].map((number) => pieces[number]).join(cut));
