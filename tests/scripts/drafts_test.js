import { deepEqual, equal } from "node:assert/strict";
import { addStep, DraftStore, editStep, KEY, NOTHING, relink } from "../../assets/scripts/drafts/store.js";
import * as edits from "../../assets/scripts/views/lessons/edits.js";
import { after } from "./fixtures.js";

const step = (title) => ({ title, link: "start" });
const withSteps = (...names) => after(NOTHING, ...names.map((name) => addStep(step(name))));
const titles = ({ draft }) => draft.step.map(({ title }) => title).join("");

function storage(room = Infinity, items = new Map()) {
  const setItem = (key, text) => {
    if (text.length > room) throw new DOMException("", "QuotaExceededError");
    items.set(key, text);
  };
  return () => ({ getItem: (key) => items.get(key) ?? null, setItem });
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
  const now = after(withSteps("a", "b"), (editor) => ({ ...editor, editing: 0 }), relink({ step: step("b") }, "xor"));
  deepEqual(now.draft.step.map(({ link }) => link), ["start", "xor"]);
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
  const [before, reply] = [withSteps("a"), { review: { problems: { says: "Wrong." } } }];
  const answer = edits.answered(edits.nextQuestion(before), reply);
  const [same, typed] = [answer(before), answer(editStep(0, { says: "New" })(before))];
  deepEqual(edits.problemsIn(same, same.draft), [{ index: 0, text: "Step 1, says: Wrong." }]);
  deepEqual([edits.problemsIn(typed, typed.draft), typed.draft.step[0].says], [[], "New"]);
});

Deno.test("a preview marks an unknown name, and the draft keeps it", () => {
  const before = editStep(0, { says: "{{c}}, {{eror}}" })(withSteps("a"));
  const review = { problems: { says: "Unknown." }, filled: { says: "0.5, {{eror}}" } };
  const now = edits.answered(edits.nextQuestion(before), { review })(before);
  deepEqual([edits.withoutUnknownNames(now).step[0].says, now.draft], ["0.5, [eror?]", before.draft]);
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
  for (const stored of ['{"format":2,"title":"T","step":[]}', '{"format":1,"title":"T","step":[null]}', "{"]) {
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
