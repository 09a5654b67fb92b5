import { deepStrictEqual as same, ok } from "node:assert";
import { plain } from "../../assets/scripts/lettering.js";
import { ticksOf } from "../../assets/scripts/ticks.js";

const widthOf = (markup) => 7 * plain(markup).length;
const texts = (axis, length) => ticksOf(axis, length, widthOf, 16).map(({ text }) => text);

Deno.test("ticks are round, and fewer where the axis is short", () => {
  same(texts({ range: [0, 1], tickformat: ".3~%" }, 500), ["0%", "20%", "40%", "60%", "80%", "100%"]);
  same(texts({ range: [-0.3, 0.3] }, 150), ["−0.2", "0", "0.2"]);
  same(texts({ type: "log", range: [-4, -1] }, 400), ["0.0001", "0.001", "0.01", "0.1"]);
  same(texts({ type: "log", range: [-4, -1] }, 120), ["0.0001", "0.01"]);
  same(texts({ type: "log", range: [-9, -7] }, 400), ["10<sup>−9</sup>", "10<sup>−8</sup>", "10<sup>−7</sup>"]);
});

Deno.test("on any axis there are at least two ticks, which differ and keep apart", () => {
  for (const type of ["linear", "log"]) {
    for (const low of [-7.3, -4, -0.21, 0, 0.5, 3]) {
      for (const span of [0.003, 0.07, 0.5, 0.85, 1, 1.7, 3, 8, 21]) {
        for (const length of [190, 320, 900]) {
          const ticks = ticksOf({ type, range: [low, low + span] }, length, widthOf, 16);
          const at = ticks.map(({ value }) => length * ((type === "log" ? Math.log10(value) : value) - low) / span);
          const said = JSON.stringify([type, low, span, length, ticks]);
          ok(new Set(ticks.map(({ text }) => text)).size >= 2 && at[0] > -0.01 && at.at(-1) < length + 0.01, said);
          ticks.slice(1).forEach(({ text }, k) =>
            ok(at[k + 1] - at[k] > (widthOf(text) + widthOf(ticks[k].text)) / 2, said)
          );
        }
      }
    }
  }
});

Deno.test("a view's own numbers are thinned out, and its names wrap", () => {
  const axis = { range: [0.5, 3.5], tickvals: [1, 2, 3] };
  same(texts({ ...axis, ticktext: ["0.0001", "0.001", "0.01"] }, 120), ["0.0001", "0.01"]);
  same(texts({ ...axis, ticktext: ["Ridge", "Best tree", "a&lt;b_and_more"] }, 150), [
    "Ridge",
    "Best<br>tree",
    "a&lt;b_a…",
  ]);
});
