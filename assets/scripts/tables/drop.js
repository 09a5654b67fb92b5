// @ts-check
// A place to drop or choose files, and their way from the disk into a task.

import { make } from "../dom.js";
import { addTask, failed, withTable } from "./table.js";

/** @import { TableFile } from "../protocol.d.ts" */
/** @import { Store } from "../core/store.js" */
/** @import { Task } from "./table.js" */

const MB = 2 ** 20;
const MAX_BYTES = 10 * MB; // of one request's files
const ACCEPT = ".csv,.tsv,.txt,.data,.dat,.arff,.xlsx,.gz,.bz2,.xz,.zst,.zip,.parquet,.pq,.npy";

/** @type {(file: File) => Promise<TableFile>} */
export const encoded = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = reject;
    reader.onload = () => resolve({ filename: file.name, file: String(reader.result).split("base64,")[1] ?? "" });
    reader.readAsDataURL(file);
  });

/** The task takes its place in the queue at once, although the disk takes a moment. `beside` are sent with the files.
 * @type {(store: Store, files: File[], task: Task, beside?: (string | null | undefined)[]) => Promise<void>} */
export async function queueFiles(store, files, task, beside = []) {
  const waiting = { ...task, waiting: true };
  const fail = (/** @type {string} */ text) => store.update(failed(waiting, { text }));
  store.update(addTask(waiting));
  const sizes = [...files.map(({ size }) => size), ...beside.map((base64) => 0.75 * (base64?.length ?? 0))];
  const bytes = sizes.reduce((sum, size) => sum + size);
  if (bytes > MAX_BYTES) {
    const have = sizes.length > 1 ? "Together the files have" : "The file has";
    return fail(`${have} ${(bytes / MB).toFixed(1)} MB, and the limit is ${MAX_BYTES / MB} MB.`);
  }
  const read = await Promise.all(files.map(encoded)).catch(() => null);
  if (!read) return fail("The file could not be read.");
  const [first, ...more_files] = read;
  const ready = { ...task, change: { ...task.change, ...first, more_files } };
  store.update(withTable(({ tasks }) => ({ tasks: tasks.map((other) => (other === waiting ? ready : other)) })));
}

/** Files that are dropped on `area`, or else on the zone itself, go to `take` while the zone is on the page.
 * @param {boolean} several
 * @param {(files: File[], dropped?: DataTransfer) => void} take
 * @param {HTMLElement[]} words
 * @param {EventTarget} [area] */
export function dropZone(several, take, words, area) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ACCEPT, multiple: several });
  const zone = make("label.drop", {}, ...words, input);
  /** @type {(list: FileList | null, dropped?: DataTransfer) => unknown} */
  const give = (list, dropped) => list?.length && take([...list].slice(0, several ? undefined : 1), dropped);
  input.onchange = () => {
    give(input.files);
    input.value = ""; // so that a corrected file of the same name is read again
  };
  for (const type of ["dragover", "dragleave", "drop"]) {
    (area ?? zone).addEventListener(type, (event) => {
      if (!zone.isConnected || !(event instanceof DragEvent) || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") give(event.dataTransfer.files, event.dataTransfer);
    });
  }
  return zone;
}
