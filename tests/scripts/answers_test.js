// tests/components/test_marking.py holds the marking of sheets to the same cases.

import { deepStrictEqual as same } from "node:assert";
import { judged, numberIn } from "../../assets/scripts/core/answers.js";
import cases from "./typed_numbers.json" with { type: "json" };

Deno.test("numbers as students write them", () => {
  for (const [text, value] of cases.numbers) same(numberIn(text), value, text);
});

Deno.test("text that is no number, or could be misread", () => {
  for (const text of cases["no numbers"].flat()) same(judged(text, { value: 0, within: 1e6 }), "no number", text);
});

Deno.test("the ends of the tolerance count as right, and a percentage without its sign is asked about", () => {
  for (const [text, value, within, verdict] of cases.verdicts) same(judged(text, { value, within }), verdict, text);
});
