import { deepStrictEqual as same } from "node:assert";
import { answered, ask, nextUpdate } from "../../assets/scripts/core/intents.js";
import { Store } from "../../assets/scripts/core/store.js";
import { shownPoints, UndoStack } from "../../assets/scripts/points/points.js";
import { after, opened, reply, set } from "./fixtures.js";

const edit = (action, point, x = 0) => ({ type: "edit-point", action, point, x, y: 0 });

Deno.test("points are shown where the waiting edits put them", () => {
  const handles = { ids: [1, 2, -1], x: [1, 2, 3], y: [0, 0, 0], labels: [] };
  const state = opened({ scene: { figures: { fit: { layout: { meta: { handles } } } } } });
  const edits = [edit("move", 1, 9), edit("remove", 2), edit("add", 0, 4)];
  const shown = shownPoints(after(state, ...edits.map((one) => ask(one))));
  same(shown.map(({ id, x }) => [id, x]), [[1, 9], [-1, 3], [-2, 4]]);
});

Deno.test("Undo goes back one gesture at a time, however the replies fall", () => {
  const [store, stack] = [new Store(), new UndoStack()];
  store.update(() => opened({ values: { edits: "flip1,flip2" } }));
  store.subscribe((now, before) => stack.follow(now, before));
  const make = (intent, gesture) => (stack.expect(intent, gesture), store.update(ask(intent, gesture)));
  const answer = (sent, edits) => store.update(answered(sent, reply({ values: { edits } })));

  make(edit("move", 3, 1), "drag");
  const first = nextUpdate(store.state);
  make(edit("move", 3, 2), "drag");
  make(edit("move", 3, 3), "drag");
  make(edit("flip", 4), "click");
  store.update(ask(set("edits", "")));
  answer(first, "midway");
  for (const text of ["dragged", "clicked", ""]) answer(nextUpdate(store.state), text);
  same(store.state.queue, []);

  const undone = Array.from({ length: 5 }, () => {
    const intent = stack.back(store.state);
    store.update(ask(intent));
    answer(nextUpdate(store.state), intent.text);
    return intent.text;
  });
  same(undone, ["clicked", "dragged", "flip1,flip2", "flip1", ""]);
});
