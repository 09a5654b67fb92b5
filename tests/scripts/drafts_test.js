import { deepEqual, equal } from "node:assert/strict";
import { addStep, DraftStore, editStep, keepLink, KEY, NOTHING, relink } from "../../assets/scripts/drafts/store.js";
import * as edits from "../../components/views/lessons/edits.js";
import { after } from "./fixtures.js";

const step = (title) => ({ title, link: "start" });
const withSteps = (...names) => after(NOTHING, ...names.map((name) => addStep(step(name))));
const titles = ({ draft }) => draft.step.map(({ title }) => title).join("");

function storage(room = Infinity, items = new Map()) {
  const setItem = (key, text) => {
    const size = [...new Map(items).set(key, text).values()].join("").length;
    if (size > area.room) throw new DOMException("", "QuotaExceededError");
    items.set(key, text);
  };
  const area = { room, items, getItem: (key) => items.get(key) ?? null, setItem };
  return () => area;
}

const fill = (kept) => (kept().room = [...kept().items.values()].join("").length);
const lesson = (title) => ({ title, step: [step(title)] });
const held = ({ draft, earlier }) => [draft, ...earlier].map(({ title }) => title);

/** Two tabs that share a draft with these steps. */
function tabs(...names) {
  const kept = storage();
  const [one, two] = [new DraftStore(kept), new DraftStore(kept)];
  names.forEach((name) => one.update(addStep(step(name))));
  two.set({});
  return { kept, one, two };
}

function reloaded(kept) {
  const store = new DraftStore(kept);
  store.set({});
  return store.state;
}

Deno.test("the open form follows its step, and no step moves past an end", () => {
  const moved = after(withSteps("a", "b", "c"), edits.moveStep(2, 1), edits.moveStep(0, -1), edits.moveStep(2, 3));
  deepEqual([titles(moved), moved.editing], ["acb", 1]);
  deepEqual([0, 1].map((index) => edits.removeStep(index)(moved).editing), [0, -1]);
});

Deno.test("removals are undone in turn, and later edits stay", () => {
  const now = after(withSteps("a", "b", "c"), edits.removeStep(1), edits.removeStep(0), editStep(0, { title: "C" }));
  equal(titles(edits.restoreStep(now)), "aC");
  equal(titles(after(now, edits.restoreStep, edits.restoreStep, edits.restoreStep)), "abC");
});

Deno.test("an emptied key goes, but no controls is not all controls", () => {
  const now = after(withSteps("a"), editStep(0, { says: "x", controls: [], within: 0 }), editStep(0, { says: "" }));
  deepEqual(now.draft.step, [{ ...step("a"), controls: [], within: 0 }]);
});

Deno.test("a draft outlasts two replacements, and bringing it back keeps the other", () => {
  const [mine, x, y] = ["a", "x", "y"].map((name) => withSteps(name));
  const now = after(mine, edits.replaceDraft(x.draft), edits.replaceDraft(y.draft), edits.replaceDraft(mine.draft));
  deepEqual([now.draft, ...now.earlier], [mine.draft, y.draft, x.draft]);
  deepEqual(edits.replaceDraft(x.draft)(NOTHING).earlier, []);
});

Deno.test("new settings find their step after it has moved", () => {
  const before = withSteps("a", "b");
  const retake = relink({ id: before.ids[1], step: step("b") }, "xor");
  const moved = after(before, edits.moveStep(1, 0), editStep(0, { title: "B" }), retake);
  deepEqual(moved.draft.step, [{ title: "B", link: "xor" }, step("a")]);
  deepEqual(after(before, edits.removeStep(1), retake).draft.step, [step("a"), { title: "b", link: "xor" }]);
});

Deno.test("numbers and addresses are read as people type them", () => {
  deepEqual(["2.5", "2,5", "0,005", " ", "1,000", "two"].map(edits.numberIn), [2.5, 2.5, 0.005, "", "1,000", "two"]);
  const links = ["http://a/lab/xor?K=2", "http://a/lab/?c=0", "http://b/lab/xor"];
  deepEqual(links.map((link) => edits.linkIn(link, "http://a/lab/")), ["xor?K=2", "start?c=0", links[2]]);
});

Deno.test("each step is asked about once, the open one first, even if every request fails", () => {
  let [now, asked] = [withSteps("a", "b"), []];
  for (let request; (request = edits.nextQuestion(now)) && asked.length < 9; now = edits.answered(request)(now)) {
    asked = [...asked, request.step?.title ?? request.task];
  }
  deepEqual(asked, ["b", "write", "a"]);
});

Deno.test("a review of older words is not shown for newer ones", () => {
  const [before, reply] = [withSteps("a"), { review: { problems: { says: "Wrong." }, labels: { says: "Words" } } }];
  const answer = edits.answered(edits.nextQuestion(before), reply);
  const [same, typed] = [answer(before), answer(editStep(0, { says: "New" })(before))];
  deepEqual(edits.problemsIn(same, same.draft), [{ index: 0, text: "Step 1, Words: Wrong." }]);
  equal(edits.problemsIn(same, same.draft, true)[0].text, "Step 1, says: Wrong.");
  deepEqual([edits.problemsIn(typed, typed.draft), typed.draft.step[0].says], [[], "New"]);
});

Deno.test("a preview marks an unknown name, and the draft keeps it", () => {
  const before = editStep(0, { says: "{{c}}, {{eror}}", choices: ["{{eror}}", "b"] })(withSteps("a"));
  const review = { problems: { says: "Unknown." }, unknown: ["{{eror}}"] };
  const now = edits.answered(edits.nextQuestion(before), { review })(before);
  const [{ says, choices }] = edits.withoutUnknownNames(now).step;
  deepEqual([says, choices, now.draft], ["{{c}}, [eror?]", ["[eror?]", "b"], before.draft]);
});

Deno.test("two tabs that have not heard of each other both keep their steps", () => {
  const kept = storage();
  const [one, two] = [new DraftStore(kept), new DraftStore(kept)];
  [one, two, one].forEach((tab, k) => tab.update(addStep(step("abc"[k]))));
  equal(titles(reloaded(kept)), "abc");
});

Deno.test("a draft as the first release stored it still opens", () => {
  const stored = '{"format":1,"title":"Week 9","step":[{"title":"a","link":"xor","controls":["K"]}],"earlier":[]}';
  deepEqual(reloaded(storage(Infinity, new Map([[KEY, stored]]))).draft, {
    title: "Week 9",
    step: [{ title: "a", link: "xor", controls: ["K"] }],
  });
});

Deno.test("what cannot be read is put aside", () => {
  const steps = [
    ...[null, "a", [], { says: 3 }, { link: {} }, { choices: "ab" }, { choices: [null] }, { correct: "1" }],
    ...[{ controls: [{}] }, { compare: null }, { compare: { a: 1 } }, { aside: { choices: 1 } }, { constructor: 1 }],
  ];
  const changes = [
    ...steps.map((one) => ({ step: [one] })),
    ...[{ format: 2 }, { about: [] }, { step: undefined }, { links: [{}] }, { ids: [1] }, { earlier: [{ step: [] }] }],
  ];
  for (const stored of [...changes.map((one) => JSON.stringify({ format: 1, title: "T", step: [], ...one })), "{"]) {
    const kept = storage(Infinity, new Map([[KEY, stored]]));
    new DraftStore(kept).update(addStep(step("a")));
    deepEqual([titles(reloaded(kept)), kept().getItem(`${KEY}-unread`)], ["a", stored]);
  }
});

Deno.test("with storage denied or full, the draft goes on in the page", () => {
  const denied = () => {
    throw new DOMException("", "SecurityError");
  };
  for (const kept of [denied, storage(100)]) {
    const store = new DraftStore(kept);
    [..."abc"].forEach((name) => store.update(addStep(step(name))));
    deepEqual([titles(store.state), store.state.unsaved], ["abc", true]);
  }
});

Deno.test("what cannot be read is not written over, with no room to put it aside or with an older one there", () => {
  const later = `{"format":2,"title":"${"T".repeat(500)}"}`;
  const kept = storage(Infinity, new Map([[KEY, later], [`${KEY}-unread`, "{"]]));
  const store = new DraftStore(kept);
  fill(kept);
  store.update(addStep(step("a")));
  deepEqual([store.state.unsaved, kept().getItem(KEY)], [true, later]);
  kept().room = Infinity;
  store.update(addStep(step("b")));
  deepEqual([titles(reloaded(kept)), ...["", "-2"].map((n) => kept().getItem(`${KEY}-unread${n}`))], [
    "ab",
    "{",
    later,
  ]);
});

Deno.test("no number of replacements drops a draft, and a deletion can be undone", () => {
  const names = Array.from({ length: 40 }, (_, k) => `L${k}`);
  const now = after(NOTHING, ...names.map((name) => edits.replaceDraft(lesson(name))));
  deepEqual(held(now), names.toReversed());
  const deleted = edits.deleteEarlier(lesson("L37"))(now);
  deepEqual(held(deleted), names.toReversed().toSpliced(2, 1));
  deepEqual(edits.restoreEarlier(lesson("L37"), 1)(deleted).earlier, now.earlier);
});

Deno.test("full storage keeps all that it held, and deleting a draft makes room for the rest", () => {
  const { kept, one } = tabs();
  ["A long title".repeat(9), "B"].forEach((name) => one.update(edits.replaceDraft(lesson(name))));
  const before = kept().getItem(KEY);
  fill(kept);
  one.update(edits.replaceDraft(lesson("C")));
  deepEqual([one.state.unsaved, one.state.earlier.length, kept().getItem(KEY)], [true, 2, before]);
  one.update(edits.deleteEarlier(one.state.earlier[1]));
  deepEqual([one.state.unsaved, held(reloaded(kept))], [false, ["C", "B"]]);
});

Deno.test("a tab that could not store its draft keeps what another tab stored meanwhile", () => {
  const { kept, one, two } = tabs();
  ["Old", "Unwanted", "Shared"].forEach((name) => one.update(edits.replaceDraft(lesson(name))));
  fill(kept);
  one.update(edits.editLesson({ title: "Only in one" }));
  kept().room = Infinity;
  [edits.deleteEarlier(lesson("Unwanted")), edits.editLesson({ title: "Only in two" }), keepLink("eNo")]
    .forEach((edit) => two.update(edit));
  one.update(addStep(step("a")));
  deepEqual([held(reloaded(kept)), reloaded(kept).links], [["Only in one", "Only in two", "Old"], ["eNo"]]);
});

Deno.test("a tab whose storage was cleared says so, and stores all its drafts again", () => {
  const { kept, one } = tabs();
  ["A", "B"].forEach((name) => one.update(edits.replaceDraft(lesson(name))));
  kept().items.clear();
  one.set({});
  equal(one.state.unsaved, true);
  new DraftStore(kept).update(edits.replaceDraft(lesson("C")));
  one.update(addStep(step("a")));
  deepEqual(held(reloaded(kept)), ["B", "C", "A"]);
});

Deno.test("a draft is in a file only while it says what the file does", () => {
  const opened = { title: "T", about: "", step: [{ title: "a", says: "x", link: "start", asks: "", within: null }] };
  const before = after(NOTHING, edits.markFiled(opened), edits.replaceDraft(opened));
  const isFiled = (...changes) => edits.isFiled(before, after(before, ...changes).draft);
  const says = (says) => editStep(0, { says });
  deepEqual([isFiled(), isFiled(says(""), says("x"))], [true, true]);
  const changes = [says("y"), editStep(0, { controls: [] }), addStep(step("b")), edits.editLesson({ about: "z" })];
  deepEqual(changes.map((change) => isFiled(change)), [false, false, false, false]);
});

Deno.test("a draft that the first release marked as in a file still is, also after a switch goes on and off", () => {
  const step = { title: "a", link: "xor", says: "", within: null, controls: null, minutes: 0, compare: {} };
  const stored = JSON.stringify({ format: 1, title: "T", about: "", step: [step], filed: ["vm48vl"] });
  const before = reloaded(storage(Infinity, new Map([[KEY, stored]])));
  const isFiled = (...keys) => edits.isFiled(before, after(before, ...keys.map((one) => editStep(0, one))).draft);
  deepEqual([isFiled(), isFiled({ markdown: true }, { markdown: false, show_plot: false, choices: [] })], [true, true]);
  deepEqual([isFiled({ markdown: true }), isFiled({ hide_readouts: false }), isFiled({ expected: 0 })], [
    false,
    false,
    false,
  ]);
});

Deno.test("the open form stays with its step through any changes in another tab, even among steps that are alike", () => {
  let seed = 1;
  const below = (n) => (seed = seed * 48271 % 2147483647) % n;
  for (let trial = 0; trial < 300; trial++) {
    const { one, two } = tabs(..."aaaa");
    const open = below(4);
    one.set({ editing: open });
    let places = [0, 1, 2, 3]; // where each step first was
    for (let n = 1 + below(4); n--;) {
      const [from, to] = [below(places.length), below(places.length)];
      const [edit, next] = [
        [edits.moveStep(from, to), places.toSpliced(from, 1).toSpliced(to, 0, places[from])],
        [edits.removeStep(from), places.toSpliced(from, 1)],
        [addStep(step("a")), [...places, -1]],
        [editStep(from, { says: "x" }), places],
        [edits.replaceDraft({ title: "Other", step: [..."aaaa"].map(step) }), [-1, -1, -1, -1]],
      ][below(5)];
      two.update(edit);
      places = next;
    }
    one.set({});
    equal(one.state.editing, places.indexOf(open));
  }
});

Deno.test("a button acts on the step that it showed, before this tab has heard of another's change", () => {
  const { one, two } = tabs(..."abc");
  const [a, b] = one.state.ids;
  [edits.removeStep(0), edits.moveStep(0, 1)].forEach((edit) => two.update(edit));
  one.update(edits.onStep(a, edits.removeStep));
  equal(titles(one.state), "cb");
  one.update(edits.onStep(b, edits.removeStep));
  equal(titles(one.state), "c");
  two.update(edits.replaceDraft(lesson("Other")));
  one.update(edits.restoreStep);
  equal(titles(one.state), "Other");
});
