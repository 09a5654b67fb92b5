import { deepStrictEqual as same } from "node:assert";
import { answered, ask, enqueue, nextUpdate, settled, shownTexts } from "../../assets/scripts/core/intents.js";
import { Store } from "../../assets/scripts/core/store.js";
import { nearest, upTo } from "../../assets/scripts/core/stops.js";
import { after, opened, reply, set } from "./fixtures.js";

const PIN = { type: "pin" };

Deno.test("a draft goes before the user's next intent, but not before the page's own", () => {
  const typing = { ...opened(), draft: set("lambda", "0.1") };
  same(ask(PIN)(typing).queue, [set("lambda", "0.1"), PIN]);
  same(enqueue(PIN)(typing).draft, typing.draft);
});

Deno.test("a drag keeps its last stop, and never passes another intent", () => {
  const drag = (text) => ask(set("c", text), "c");
  same(after(opened(), drag("1"), drag("2"), ask(PIN), drag("3"), drag("4")).queue, [
    set("c", "2"),
    PIN,
    set("c", "4"),
  ]);
});

Deno.test("a reply settles only what was sent", () => {
  const first = ask(set("c", "0.2"), "c")(opened());
  const next = after(first, ask(set("c", "0.3"), "c"), answered(nextUpdate(first), reply({ link: "c=0.2" })));
  same([nextUpdate(next).link, nextUpdate(next).intents], ["c=0.2", [set("c", "0.3")]]);
  same(shownTexts(next).values.c, "0.3");
  same(settled(answered(nextUpdate(next), reply())(next)), true);
});

Deno.test("a long queue goes out in parts, and a failed part is given up", () => {
  const state = after(opened(), ...Array.from({ length: 40 }, () => ask({ ...PIN })));
  same(answered(nextUpdate(state))(state).queue.length, 8);
});

Deno.test("a refused text stays in its box until the next edit", () => {
  const round = (intent, fields) => (state) => answered({ intents: [intent] }, reply(fields))(ask(intent)(state));
  const refused = after(opened(), round(set("c", "x"), { messages: { c: "No." } }), round(PIN));
  same([shownTexts(refused).values.c, refused.messages.length], ["x", 1]);
  same(round(set("lambda", "1"))(refused).messages, []);
  same(round({ type: "run" }, { values: { c: "0.27" } })(refused).messages, []);
});

Deno.test("the students are renumbered as soon as one is removed", () => {
  const three = opened({ students: [{ c: "1" }, { c: "2" }, { c: "3" }] });
  const state = after(three, ask({ type: "remove-student", student: 0 }), ask(set("c", "9", 1)));
  same(shownTexts(state).students, [{ c: "2" }, { c: "9" }]);
  same(three.current.students[2], { c: "3" });
});

Deno.test("listeners hear the same states in the same order, even if one updates", () => {
  const [store, heard] = [new Store(), []];
  store.subscribe((now) => now.playing && store.set({ playing: false }));
  store.subscribe((now, before) => heard.push([before.playing, now.playing]));
  store.set({ playing: true });
  same(heard, [[false, true], [true, false]]);
});

Deno.test("a slider's stops", () => {
  const stops = ["1", "10", "100", "inf"];
  same(["0", "5", "6", "1000", "inf"].map((text) => nearest(stops, text)), [0, 0, 1, 2, 3]);
  same([upTo(stops, "10"), upTo(stops, "37"), upTo(stops)], [["1", "10"], ["1", "10", "37"], stops]);
});
