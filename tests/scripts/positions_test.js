import { deepStrictEqual as same } from "node:assert";
import { closest, moveOf } from "../../assets/scripts/offline/positions.js";
import { set } from "./fixtures.js";

const K = { key: "K", name: "Students", range: [1, 1000], stops: ["1", "10", "inf"], cap: "" };
const epoch = { key: "epoch", name: "Epoch", range: [0, 5000], stops: ["0", "10", "100"], cap: "epochs" };
const view = { controls: { K, epoch }, timeline: "epoch" };

Deno.test("a typed value goes to the nearest stored stop, or is refused by name", () => {
  const typed = (text) => moveOf(view, { K: "1" }, set("K", text));
  same(["7,5", " 2 ", "∞", "1000"].map((text) => typed(text).stop), ["10", "1", "inf", "10"]);
  for (const text of ["", "many", "0", "1001"]) {
    same(typed(text).refusal, `Students (K) must be a number from 1 to 1000, or inf, not “${text}”.`);
  }
  same(moveOf(view, {}, set("c", "0.1")), null);
});

Deno.test("steps end at the cap", () => {
  const step = (now, command) => moveOf(view, { epoch: now, epochs: "40" }, { type: "run", command }).stop;
  same([step("0", "step"), step("10", "step"), step("40", "step")], ["10", "40", undefined]);
  same([step("40", "step-back"), step("0", "step-back")], ["10", undefined]);
});

Deno.test("where a pair is missing, the slider that was moved has its way", () => {
  const positions = [{ k: "1", K: "1" }, { k: "1", K: "inf" }, { k: "5", K: "inf" }];
  same(closest(positions, { k: "5", K: "1" }, "K"), 0);
  same(closest(positions, { k: "5", K: "1" }, "k"), 2);
  same(closest(positions, { k: "1", K: "inf" }), 1);
});

Deno.test("a refusal has the name that the slider has now", () => {
  const renamed = { controls: { K: { ...K, renaming: { key: "kind", value: "jury", name: "Jurors" } } } };
  const named = (kind) => moveOf(renamed, { kind }, set("K", "0")).refusal.split(" ")[0];
  same(["jury", "class"].map(named), ["Jurors", "Students"]);
});
