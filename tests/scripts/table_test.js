import { deepStrictEqual as same } from "node:assert";
import { answered, nextUpdate } from "../../assets/scripts/core/intents.js";
import { addTask, nextTask, tableIn, taskDone, withAnswer } from "../../assets/scripts/tables/table.js";
import { rereading } from "../../components/views/data/rereading.js";
import { after, opened, reply } from "./fixtures.js";

const load = (file) => addTask({ task: "read", change: { file }, restart: true });
const check = () => addTask({ task: "check" });
const done = (answer) => (state) => taskDone(nextTask(state).task, state, answer)(state);

Deno.test("a check waits for the new table, and for its starting settings", () => {
  const read = after(opened(), load("new"), check(), done({ attachment: "summary" }));
  const update = nextUpdate(read);
  same([nextTask(read), update.attachment, update.intents[0].command], [null, "summary", "start"]);
  const { request } = nextTask(answered(update, reply({ link: "c=0.7" }))(read));
  same([request.task, request.link, request.source.file], ["check", "c=0.7", "new"]);
});

Deno.test("a refusal drops what was meant for that file, and leaves the table shown", () => {
  const state = after(opened(), load("bad"), check(), load("next"), done({ refusal: "No." }));
  same([tableIn(state).source.file, tableIn(state).refusal.source.file], [null, "bad"]);
  same(tableIn(state).tasks.map(({ change }) => change.file), ["next"]);
});

Deno.test("a table is read again only for settings that its reading does not serve", () => {
  const settings = { seed: "0", model: "ridge", sample: "tecator" };
  const again = (source, change, read = {}) => rereading({ source, read, settings }, { ...settings, ...change });
  const [own, sample] = [{ file: "x" }, { file: null }];
  same([again(own, { seed: "1" }), again(own, { sample: "concrete" })], [null, null]);
  same(again(own, { model: "trees" }), { task: "read" });
  same(again(sample, { model: "trees" }, { is_sample: true }), null);
  same(again(sample, { sample: "concrete" }).restart, true);
});

Deno.test("an answer adds to a list, or sets a value", () => {
  const answered = (option, value) => withAnswer({ missing: ["x"] }, { option, values: [value] })[option];
  same([answered("missing", "a=0"), answered("target", "y"), answered("header_row", "0")], [["x", "a=0"], "y", 0]);
});

Deno.test("new rows go with the table, and their refusal leaves it alone", () => {
  const apply = addTask({ task: "apply", change: { file: "new" } });
  const asked = after(opened(), load("old"), done({ scene: "weights" }), apply);
  const { source, new_rows } = nextTask(asked).request;
  same([source.file, new_rows.file], ["old", "new"]);
  const table = tableIn(done({ refusal: "No." })(asked));
  same([table.source.file, table.refusal, table.applied.text], ["old", null, "No."]);
});

Deno.test("each view has a table of its own", () => {
  const state = after(opened(), load("mine"), done({ scene: "weights" }));
  same([tableIn(state).source.file, tableIn({ ...state, page: { view: { name: "other" } } }).read], ["mine", null]);
});
