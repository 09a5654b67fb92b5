// @ts-check
// What marking found: its warnings, the files that were refused, and the table of marks.

import { counted, make } from "../../../assets/scripts/dom.js";
import { outOf } from "./answer_keys.js";

/** @import { Marking } from "./marking.js" */

const KEY = "✓ is right, ✗ is wrong or missing, and – is for you to read. The CSV has every answer and its picture.";

/** @param {Marking} marking */
export function warningsOf({ named, found, used, problems, reply }) {
  const unknown = named.filter(([digest]) => !found.some(({ key }) => key.digest === digest));
  const titles = [...new Set(unknown.map(([, title]) => `“${title}”`))].slice(0, 3).join(" or ");
  const rivals = found.filter((one) => one !== used && one.key.digest === used?.key.digest && outOf(one.key));
  const texts = [
    ...problems,
    titles && `No lesson here has the questions of the sheets for ${titles}. Drop that lesson’s .toml file.`,
    ...rivals.map(({ label }) => `The same questions are in ${label}, with other answers or titles. Choose above.`),
    ...reply.warnings,
  ];
  return texts.filter(Boolean).map((text) => make("p.warning", {}, text));
}

/** @param {Marking} marking */
export function refusedFiles({ reply: { refused } }) {
  if (!refused.length) return "";
  const items = refused.map(({ file, cause }) => make("li", {}, make("b", {}, file), `: ${cause}`));
  const title = `${counted(refused.length, "file")} not marked`;
  return make("div.refused", {}, make("h3", {}, title), make("ul", { tabindex: 0, "aria-label": title }, ...items));
}

/** @param {number | null} mark */
function markCell(mark) {
  const [sign, meaning] = mark === null ? ["–", "unscored"] : mark ? ["✓", "right"] : ["✗", "wrong"];
  return make(`td.${meaning}`, {}, make("span", { role: "img", "aria-label": meaning }, sign));
}

/** @param {Marking} marking */
export function marksTable({ used, reply: { rows } }) {
  if (!used || !rows.length) return "";
  const [most, hasNotes] = [outOf(used.key), rows.some(({ note }) => note)];
  const head = [
    make("th", { scope: "col" }, "Name"),
    make("th", { scope: "col" }, "Score"),
    ...used.key.questions.map(({ title }, k) => make("th", { scope: "col", title }, `Q${k + 1}`)),
    hasNotes ? make("th.note", { scope: "col" }, "Note") : "",
  ];
  const body = rows.map(({ name, score, marks, note }) => {
    const cells = [make("td", {}, most ? `${score} of ${most}` : "–"), ...marks.map(markCell)];
    return make("tr", {}, make("th", { scope: "row" }, name), ...cells, hasNotes ? make("td.note", {}, note) : "");
  });
  const table = make("table", {}, make("thead", {}, make("tr", {}, ...head)), make("tbody", {}, ...body));
  const scrolling = make("div.table", { tabindex: 0, role: "group", "aria-label": "Marks" }, table);
  return make("div", {}, make("p.help", {}, KEY), scrolling);
}
