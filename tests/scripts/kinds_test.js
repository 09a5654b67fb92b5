import { deepEqual, equal } from "node:assert/strict";
import { addStep, editStep, NOTHING } from "../../assets/scripts/drafts/store.js";
import { fingerprint, withoutAside } from "../../assets/scripts/drafts/stored.js";
import { asKind, checking, kindOf, KINDS, withoutChoice } from "../../components/views/lessons/kinds.js";
import { after } from "./fixtures.js";

const edited = (step, keys) => after(NOTHING, addStep(step), editStep(0, keys)).draft.step[0];
const through = (step, ...kinds) => kinds.reduce((now, kind) => edited(now, asKind(now, kind)), step);

const ASKED = { title: "a", asks: "Which?", answer: "This.", hide_readouts: false };
const STEPS = [
  ["prediction", { ...ASKED, show_plot: true }],
  ["choice", { ...ASKED, choices: ["x", "y"], correct: 2, show_plot: true }],
  ["number", { ...ASKED, check: "c", within_percent: 5 }],
  ["number", { ...ASKED, takes: "number", expected: 0, within: 0 }],
  ["text", { ...ASKED, takes: "text" }],
];

Deno.test("any two other kinds and back lose nothing, and a draft that was in a file is so again", () => {
  for (const [kind, step] of STEPS) {
    equal(kindOf(step), kind);
    for (const first in KINDS) {
      equal(kindOf(through(step, first)), first);
      for (const second in KINDS) {
        const back = through(step, first, second, kind);
        deepEqual([withoutAside(back), fingerprint(back)], [step, fingerprint(step)]);
      }
    }
  }
});

Deno.test("only the chosen kind's keys reach the file", () => {
  deepEqual(withoutAside(through(STEPS[1][1], "number")), { ...ASKED, takes: "number" });
  deepEqual(withoutAside(through(STEPS[3][1], "choice")), { ...ASKED, choices: ["", ""] });
  deepEqual(withoutAside(through(STEPS[2][1], "none")), { title: "a" });
});

Deno.test("a file that mixes kinds has none until one is chosen", () => {
  const mixed = { ...ASKED, choices: ["x", "y"], check: "c", takes: "texts" };
  equal(kindOf(mixed), null);
  deepEqual(withoutAside(through(mixed, "number")), { ...ASKED, check: "c" });
});

Deno.test("a typed number waits while a computed value is checked", () => {
  const typed = STEPS[3][1];
  const computed = through(edited(typed, checking(typed, "c")), "text", "number");
  deepEqual(withoutAside(computed), { ...ASKED, check: "c", within: 0 });
  deepEqual(edited(computed, checking(computed, "")), typed);
});

Deno.test("the mark stays with the right choice", () => {
  const step = { choices: ["x", "y", "z"], correct: 2 };
  deepEqual([0, 1, 2].map((index) => withoutChoice(step, index).correct), [1, null, 2]);
});
