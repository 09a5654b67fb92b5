// Each plot's table of numbers.

import { exactValues, tableBlock } from "./blocks.js";
import { make, onAction, one } from "./dom.js";
import { plain } from "./lettering.js";

const MAP_SAMPLES = 21;

const shown = (number) => (number === null || number >= 1e29 ? "∞" : String(Number(number.toPrecision(6))));
const unescaped = (text) => plain(text.replaceAll("<br>", " "));

function position(axis, value) {
  const tick = axis.given.tickvals?.indexOf(value) ?? -1;
  const label = tick < 0 ? shown(value) : unescaped(axis.given.ticktext[tick]);
  return label === shown(value) ? label : `${shown(value)} (${label})`;
}

function mapTable({ x, y, z, name }, { xaxis, yaxis }) {
  const some = (values) => [...values.keys()].filter((k) => k % Math.ceil(values.length / MAP_SAMPLES) === 0);
  return {
    caption: `${name}. Columns: ${unescaped(xaxis.title.text)}`,
    header: [unescaped(yaxis.title.text), ...some(x).map((k) => position(xaxis, x[k]))],
    rows: some(y).map((row) => [position(yaxis, y[row]), ...some(x).map((k) => shown(z[row][k]))]),
  };
}

// Traces over the same x share a table.
function curveTables(traces, { xaxis, yaxis }) {
  const groups = new Map();
  for (const trace of traces) groups.set(`${trace.x}`, [...(groups.get(`${trace.x}`) ?? []), trace]);
  const cell = ({ y, error_y }, k) => shown(y[k]) + (error_y ? ` ± ${shown(error_y.array[k])}` : "");
  const heading = ({ hovertext, name }) => (typeof hovertext === "string" ? hovertext : name); // not one per point
  return [...groups.values()].map((group) => ({
    caption: unescaped(yaxis.title.text),
    header: [unescaped(xaxis.title.text), ...group.map(heading)],
    rows: group[0].x.map((x, k) => [position(xaxis, x), ...group.map((trace) => cell(trace, k))]),
  }));
}

export function showNumbers(panel) {
  const { data, layout } = one(".plot", panel);
  if (one('[data-action="table"]', panel).ariaExpanded !== "true" || !data) {
    return one(".numbers", panel).replaceChildren();
  }
  const traces = data.filter((trace) => trace.hoverinfo !== "skip" && trace.y.length);
  const tables = [
    ...traces.filter((trace) => trace.z).map((trace) => mapTable(trace, layout)),
    ...curveTables(traces.filter((trace) => !trace.z), layout),
  ];
  tables.sort((a, b) => b.rows.length - a.rows.length);
  const exact = panel.matches(".main") ? exactValues() : [];
  if (exact.length) tables.push({ caption: "Readouts, with all their digits", header: ["Name", "Value"], rows: exact });
  const close = make("button.link", { type: "button", "data-action": "table" }, "Back to the plot");
  one(".numbers", panel).replaceChildren(close, ...tables.map(tableBlock));
}

onAction("table", (button) => {
  const panel = button.closest(".panel");
  const entry = one('[data-action="table"]', panel);
  entry.ariaExpanded = entry.ariaExpanded !== "true";
  showNumbers(panel);
  (panel.querySelector(".numbers .table") ?? one("summary", panel)).focus({ preventScroll: true });
});
