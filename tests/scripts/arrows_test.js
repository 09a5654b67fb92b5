import { deepStrictEqual as same } from "node:assert";
import { arrows, shortNumber } from "../../assets/scripts/arrows.js";

const UNIT = { type: "linear", range: [0, 1] };
const line = (y, more) => ({ meta: "a", mode: "lines", x: [0, 0.5, 1, 2].slice(0, y.length), y, ...more });
const texts = (traces, yaxis = UNIT) => arrows(traces, UNIT, yaxis, 60).labels.map(({ text }) => text);

Deno.test("only what leaves the frame within the x axis is marked", () => {
  same(texts([line([0, 1, 0.5, 9])]), []);
  same(texts([line([-0.25, 3, 0.5])]), ["↑3.00", "↓−0.250"]);
  same(texts([line([0.5, 0.5, 0.5, 0.5], { mode: "markers" })]), ["2.00→"]);
});

Deno.test("a family has one arrow, and a stack speaks through its top", () => {
  same(texts([line([0, 2, 0]), line([0, 0, 5])]), ["↑5.00"]);
  same(texts([line([0, 0.7, 0], { stackgroup: "s" }), line([0, 0.6, 0], { meta: "b", stackgroup: "s" })]), ["↑1.30"]);
});

Deno.test("fitting the axes is no help with a divergence or a rounding error", () => {
  same(texts([line([0.5, null, 0.5])]), ["↑diverges"]);
  same([[0.5, null, 0.5], [2, null, 3]].map((y) => arrows([line(y)], UNIT, UNIT, 60).fittable), [false, true]);
  same(texts([line([0, 1e-17, 0.5])], { type: "log", range: [-2, 0] }), []);
});

Deno.test("every marker gets an arrow, and labels do not overlap", () => {
  same(texts([line([2, 3, 0.5], { mode: "markers", error_y: {} })]), ["↑3.00", "↑"]);
  const [first, second] = arrows([line([0, 2, 0]), line([0, 3, 0], { meta: "b" })], UNIT, UNIT, 60).labels;
  same([first.text, first.x, Math.abs(second.x - first.x) > 5 / 60], ["↑3.00", 0.5, true]);
});

Deno.test("numbers are written as on the server", () => {
  same([0.4, -2e-7, 123.4, 45678, 2.5e6].map(shortNumber), ["0.400", "−2.00e−7", "123", "45,678", "2.50e6"]);
});

Deno.test("an arrow on an axis of shares speaks in per cent", () => {
  const { labels } = arrows(
    [line([0.2, 0.499, 0.2])],
    { range: [-9, 9] },
    { range: [0.1, 0.3], tickformat: ".3~%" },
    60,
  );
  same(labels.map(({ text }) => text), ["↑49.9%"]);
});
