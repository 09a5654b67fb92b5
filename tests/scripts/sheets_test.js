import { deepStrictEqual as same, ok } from "node:assert";
import { sheetName, sheetText } from "../../assets/scripts/answers/sheet.js";
import { AnswerStore, PREFIX } from "../../assets/scripts/answers/store.js";

function browser(room = Infinity) {
  const held = new Map();
  const storage = {
    held,
    room,
    getItem: (key) => held.get(key) ?? null,
    removeItem: (key) => held.delete(key),
    setItem(key, text) {
      if (key.length + text.length > storage.room) throw new DOMException("", "QuotaExceededError");
      held.set(key, text);
    },
  };
  return storage;
}

function tab(storage, digest = "d") {
  const store = new AnswerStore(() => storage);
  store.open(digest);
  return store;
}

const typed = (text) => ({ text, picture: "xor?K=2" });
const texts = ({ state }) => Object.values(state.given).map((answer) => answer?.text);

Deno.test("version 1 of the record opens", () => {
  const storage = browser();
  const given = '{"1":{"text":"","choice":2,"picture":""}}';
  storage.held.set("ensemble-lab-answers-d", `{"version":1,"name":"A","given":${given},"sheet":"current"}`);
  same(tab(storage).state, { digest: "d", name: "A", given: JSON.parse(given), sheet: "current", problem: "" });
});

Deno.test("two tabs both keep their answers, and another lesson has its own", () => {
  const storage = browser();
  const [first, second] = [tab(storage), tab(storage)];
  first.give(0, typed("a"));
  second.give(1, typed("b"));
  first.sign("Student A");
  second.give(2, typed("c"));
  first.give(2, undefined);
  same([texts(tab(storage)), tab(storage).state.name, texts(tab(storage, "e"))], [["a", "b"], "Student A", []]);
  first.clear();
  second.give(2, typed("d"));
  same([texts(tab(storage)), tab(storage).state.name], [["d"], ""]);
});

Deno.test("a change outdates the saved sheet, and the same answer does not", () => {
  const store = tab(browser());
  store.give(0, typed("a"));
  store.noteSaved();
  store.give(0, typed("a"));
  same(store.state.sheet, "current");
  store.give(0, typed("b"));
  same(store.state.sheet, "outdated");
});

Deno.test("a listener never hears of the answer that is being replaced", () => {
  const [store, heard] = [tab(browser()), []];
  store.give(0, typed("a"));
  store.subscribe(() => heard.push(...texts(store)));
  store.give(0, typed("ab"));
  same(heard, ["ab"]);
});

Deno.test("full storage keeps what it had, and takes the rest once there is room", () => {
  const storage = browser(200);
  const store = tab(storage);
  store.give(0, typed("a"));
  store.give(1, typed("b".repeat(200)));
  same([store.state.problem, store.atRisk, texts(store).length, texts(tab(storage))], ["full", true, 2, ["a"]]);
  storage.room = Infinity;
  store.open();
  same([store.state.problem, store.atRisk, texts(tab(storage)).length], ["", false, 2]);
  same(tab(browser(0)).state.problem, "full");
});

Deno.test("denied storage is known before the first answer, and answers last as long as the tab", () => {
  const store = tab(null);
  same([store.state.problem, store.atRisk], ["denied", false]);
  store.give(0, typed("a"));
  store.open("e");
  store.open("d");
  same([texts(store), store.atRisk], [["a"], true]);
  store.noteSaved();
  ok(!store.atRisk);
});

Deno.test("a damaged or later record is put aside, and what is sound in it is kept", () => {
  const partly = JSON.stringify({ version: 1, name: "", given: [typed("a"), { text: "b", picture: "//x" }, 3] });
  const kept = { '{"version":1,"na': [], null: [], '{"version":2}': [], '{"version":1}': [], [partly]: ["a"] };
  for (const [text, sound] of Object.entries(kept)) {
    const storage = browser();
    storage.held.set(`${PREFIX}d`, text);
    const store = tab(storage);
    same([store.state.problem, texts(store)], ["damaged", sound]);
    store.give(5, typed("new"));
    same([storage.held.get(`${PREFIX}d-unread`), texts(tab(storage))], [text, [...sound, "new"]]);
    store.clear();
    same([storage.held.size, store.state.problem], [0, ""]);
  }
});

Deno.test("a sheet has every question, answered or not", () => {
  const heading = { lesson: "Week 9", digest: "d", name: "Student A", saved: new Date(1e12) };
  const questions = [{ step: 2, asks: "Which?", choices: ["This", "That"] }, { step: 4, asks: "Why?", choices: [] }];
  same(sheetText(heading, questions, [{ ...typed(""), choice: 2 }]).split("\n").slice(1), [
    ...["sheet = 1", 'lesson = "Week 9"', 'digest = "d"', 'name = "Student A"', 'saved = "2001-09-09T01:46:40Z"', ""],
    ...["[[answer]]", "step = 2", 'question = "Which?"', 'answer = "That"', "choice = 2", 'picture = "xor?K=2"', ""],
    ...["[[answer]]", "step = 4", 'question = "Why?"', 'answer = ""', 'picture = ""', ""],
  ]);
});

Deno.test("a sheet's name suits every file system", () => {
  same(sheetName("../Week 9: “a/b”?", "Zoë\u202e\n."), "Week 9 “a b” - Zoë.txt");
  same(sheetName("???", "."), "Lesson - answers.txt");
  ok(new TextEncoder().encode(sheetName("😀".repeat(60), "語".repeat(120))).length < 255);
});
