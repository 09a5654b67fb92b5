import { deepStrictEqual as same } from "node:assert";
import { judged, numberIn } from "../../assets/scripts/core/answers.js";

Deno.test("numbers as students write them", () => {
  const written = { "0,179": 0.179, " 25 %": 0.25, "1/8": 0.125, "⅛": 0.125, "−.5": -0.5, "2E-3": 0.002, "１２": 12 };
  for (const [text, value] of Object.entries(written)) same(numberIn(text), value, text);
});

Deno.test("text that is no number, or could be misread", () => {
  for (const text of ["", "half", "1/0", "1,2,3", "0x10", "1 2", "1½", "10²", "Infinity", "1e999", "%"]) {
    same(judged(text, { value: 0, within: 1e6 }), "no number", text);
  }
});

Deno.test("the ends of the tolerance count as right", () => {
  const verdicts = ["0.28", "0.29", "0.31", "0.32"].map((text) => judged(text, { value: 0.3, within: 0.01 }));
  same(verdicts, ["low", "right", "right", "high"]);
});

Deno.test("a percentage without its sign is asked about", () => {
  const verdicts = ["17.9", "25", "1790%"].map((text) => judged(text, { value: 0.179, within: 0.01 }));
  same(verdicts, ["percent", "high", "high"]);
});
