// @ts-check
// The files that a lecturer drops to be marked, and those inside dropped folders.

import { encoded } from "../../../assets/scripts/tables/drop.js";

/** @import { HandedFile } from "../../../assets/scripts/protocol.d.ts" */
/** @typedef {{ name: string, file: File | null }} Chosen without a file if the browser could not open it */

export const [MOST_FILES, MOST_BYTES] = [2000, 10e6];
const MOST_IN_A_SHEET = 2e6;
const CLUTTER = /^(\.\w.*\/|__macosx\/|\._|\.~lock|~\$|(\.ds_store|thumbs\.db|desktop\.ini)$)/i;

/** @type {(entry: FileSystemEntry, found: Chosen[]) => Promise<void>} */
async function collect(entry, found) {
  const name = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      const file = await new Promise((...settle) => /** @type {FileSystemFileEntry} */ (entry).file(...settle));
      return void found.push({ name, file });
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} a hundred at a time, and then none */
    const next = () => new Promise((...settle) => reader.readEntries(...settle));
    for (let entries; found.length <= MOST_FILES && (entries = await next()).length;) {
      for (const inner of entries) {
        if (!CLUTTER.test(inner.name + (inner.isFile ? "" : "/"))) await collect(inner, found);
      }
    }
  } catch {
    found.push({ name, file: null });
  }
}

/** Call it during the drop, which is the only time when a browser lists folders.
 * @type {(files: File[], dropped?: DataTransfer) => Promise<Chosen[]>} */
export async function chosenFiles(files, dropped) {
  const entries = [...dropped?.items ?? []].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return files.map((file) => ({ name: file.name, file }));
  /** @type {Chosen[]} */
  const found = [];
  for (const entry of entries) await collect(entry, found);
  return found;
}

/** One student's photo must not use up the room of the class.
 * @param {File} file */
const isTooLarge = (file) => file.size > MOST_IN_A_SHEET && !/\.zip$/i.test(file.name);

/** @type {(chosen: Chosen) => Promise<HandedFile>} */
async function read({ name, file }) {
  if (file && isTooLarge(file)) {
    return { name, problem: `It has more than ${MOST_IN_A_SHEET / 1e6} MB, so it is no answer sheet.` };
  }
  const content = file && (await encoded(file).catch(() => null))?.file;
  return typeof content === "string" ? { name, content } : { name, problem: "The browser could not read it." };
}

/** The new files first, and each file once; or why there is no room for them.
 * @type {(held: HandedFile[], chosen: Chosen[]) => Promise<HandedFile[] | string>} */
export async function withChosen(held, chosen) {
  const bytes = chosen.reduce((sum, { file }) => sum + (file && !isTooLarge(file) ? file.size : 0), 0);
  const problem = excess(chosen.length, bytes);
  if (problem) return problem;
  const added = await Promise.all(chosen.map(read));
  const isAgain = (/** @type {HandedFile} */ old) =>
    added.some(({ name, content }) => name === old.name && content === old.content);
  const files = [...added, ...held.filter((old) => !isAgain(old))];
  return excess(files.length, files.reduce((sum, { content = "" }) => sum + 0.75 * content.length, 0)) || files;
}

/** @type {(count: number, bytes: number) => string} */
function excess(count, bytes) {
  if (count > MOST_FILES) return `There are more than ${MOST_FILES.toLocaleString("en")} files to mark at once.`;
  const size = Math.ceil(bytes / 1e5) / 10;
  return bytes > MOST_BYTES ? `Together the files have ${size} MB, and the limit is ${MOST_BYTES / 1e6} MB.` : "";
}
