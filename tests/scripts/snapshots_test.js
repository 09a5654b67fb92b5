import { deepStrictEqual as same, strictEqual } from "node:assert";
import { nextBatch, thumbOn, tracked } from "../../assets/scripts/core/prefetch_order.js";
import { answered, ask, nextUpdate } from "../../assets/scripts/core/intents.js";
import { fromSnapshots, held, unpacked, updated, withSnapshots } from "../../assets/scripts/core/snapshots.js";
import { after, opened, reply, set } from "./fixtures.js";

const STOPS = ["0.1", "0.2", "0.3", "0.4", "0.5"];
const at = (c, fields = {}, others = {}) =>
  reply({ link: `c=${c}`, values: { ...reply().values, c, ...others }, ...fields });
const dragTo = (text) => (state) => fromSnapshots(ask(set("c", text), "c")(state));
const holding = (...replies) =>
  withSnapshots(replies)({
    ...opened(),
    page: { view: { name: "v", controls: { c: { stops: STOPS } } } },
    activeSlider: { key: "c" },
  });

Deno.test("a snapshot answers its move, so that nothing is sent", () => {
  const state = dragTo("0.3")(holding(at("0.3", { amendments: { share: "0.3" } })));
  same([state.current.link, nextUpdate(state), state.amendments], ["c=0.3", null, { share: "0.3" }]);
});

Deno.test("the nearest snapshot on the way shows while the exact one is asked for, and none beyond it", () => {
  const state = dragTo("0.4")(holding(at("0.2"), at("0.3"), at("0.5")));
  same([state.current.link, nextUpdate(state).intents], ["c=0.3", [set("c", "0.4")]]);
  strictEqual(fromSnapshots(state), state);
});

Deno.test("a reply that a snapshot has overtaken is kept, but not shown", () => {
  const waiting = dragTo("0.2")(holding(at("0.3")));
  const state = after(waiting, dragTo("0.3"), updated(nextUpdate(waiting), waiting.current, at("0.2")));
  same([state.current.link, [...held(state).keys()]], ["c=0.3", ["0.3", "0.2"]]);
});

Deno.test("a move behind another intent waits for the server", () => {
  same(after(holding(at("0.3")), ask({ type: "pin" }), dragTo("0.3")).queue.length, 2);
});

Deno.test("snapshots hold only while everything else stays, and only if they change nothing else", () => {
  const state = holding(at("0.2"), at("0.3", {}, { seed: "1" }), at("0.4", { messages: { c: "No." } }));
  same([...held(state).keys()], ["0.2"]);
  same(held(answered({ intents: [] }, at("0.1", {}, { lambda: "1" }))(state)).size, 0);
});

Deno.test("the sample's snapshots never answer for a user's table with the same settings", () => {
  const table = {};
  const state = dragTo("0.3")({ ...holding(at("0.3")), attachment: { wanted: table, answered: table } });
  same([state.current.link, nextUpdate(state).attachment], ["c=0.1", table]);
});

Deno.test("one student's snapshots do not outlast a change to another", () => {
  const of = (...shares) => at(shares.join(), { students: shares.map((c) => ({ c })) });
  const state = withSnapshots([of("0.2", "0.1")])({
    ...opened(of("0.1", "0.1")),
    activeSlider: { key: "c", student: 0 },
  });
  same([held(state).size, held({ ...state, current: of("0.1", "0.5") }).size], [1, 0]);
});

Deno.test("a batch's snapshots share what did not change, and leave each other alone", () => {
  const first = { curve: [1, 2], dots: [{ x: 1, y: 1 }] };
  const [one, two] = unpacked({ snapshots: [[[[], first]], [[["dots", 0, "x"], 2], [["dots", 0, "y"], 3]]] });
  same([one.dots, two.dots], [[{ x: 1, y: 1 }], [{ x: 2, y: 3 }]]);
  strictEqual(one.curve, two.curve);
});

const ALL = [...Array(100).keys()];

Deno.test("a resting thumb gets its neighbours, once", () => {
  const resting = { at: 50, speed: 0, leap: 0 };
  const batch = nextBatch(ALL, resting, 0.3, false);
  same(batch.toSorted(), [46, 47, 48, 49, 50, 51, 52, 53]);
  same(nextBatch(ALL.filter((stop) => !batch.includes(stop)), resting, 0.3, false), []);
});

Deno.test("a moving thumb gets the stops where it will be, and no more than can be drawn", () => {
  const track = [[0, 80], [100, 76], [200, 72]].reduce((so, [time, stop]) => tracked(so, time, stop), []);
  same(nextBatch(ALL, thumbOn(track, 200), 0.3, false), [60, 56, 52, 48, 44, 40, 36, 32]);
  same([thumbOn(track, 900).speed, nextBatch(ALL, thumbOn(track, 200), 0.3, true).length], [0, 32]);
});
