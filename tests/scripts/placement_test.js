import { deepStrictEqual as same, ok } from "node:assert";
import { placeLabels } from "../../assets/scripts/placement.js";

const [FRAME, EM] = [{ width: 320, height: 200 }, 13];
const FORMS = [{ width: 90, height: 18 }, { width: 50, height: 35 }];
const XS = Array.from({ length: 321 }, (_, x) => x);
const curve = (label, height) => ({ label, x: XS, y: XS.map(height), radius: 1.5 });
const labelOf = (stroke, last) => ({ id: stroke.label, forms: FORMS, paths: [stroke], last: last?.get(stroke.label) });
const place = (strokes, boxes = [], last) =>
  placeLabels(FRAME, strokes, boxes, strokes.filter(({ label }) => label).map((one) => labelOf(one, last)), EM);
const meet = (a, b) => Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
const gapTo = (box, { x, y }) =>
  Math.min(
    ...x.map((at, k) =>
      Math.hypot(
        Math.max(Math.abs(at - box.x) - box.width / 2, 0),
        Math.max(Math.abs(y[k] - box.y) - box.height / 2, 0),
      )
    ),
  );

Deno.test("among random curves, names are inside the frame, clear of everything and tied to their curves", () => {
  let [seed, placed] = [1, 0];
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  for (let trial = 0; trial < 60; trial++) {
    const strokes = [..."abcd"].map((name) => {
      const [level, size, period, phase] = [30 + 140 * random(), 50 * random(), 60 + 100 * random(), 6 * random()];
      return curve(name, (x) => level + size * Math.sin(x / period + phase));
    });
    const cursor = { x: 320 * random(), y: 100, width: 4, height: 200 };
    const places = place(strokes, [cursor]);
    placed += places.size;
    for (const [id, box] of places) {
      ok(box.x >= box.width / 2 && box.x <= 320 - box.width / 2 && Math.abs(box.y - 100) <= 100 - box.height / 2);
      ok(!meet(box, cursor) && [...places.values()].every((other) => other === box || !meet(box, other)));
      ok(strokes.every((stroke) => gapTo(box, stroke) > stroke.radius));
      const own = strokes.find(({ label }) => label === id);
      const [x, y] = box.leader ?? [];
      ok(box.leader ? gapTo({ x, y, width: 0, height: 0 }, own) < 1 : gapTo(box, own) <= 1.2 * EM);
    }
  }
  ok(placed >= 0.98 * 240, `${placed} of 240`);
});

Deno.test("a name holds still while it can, and then glides with its curve", () => {
  let [last, still] = [undefined, 0];
  for (let level = 40; level < 160; level++) {
    const now = place([curve("a", (x) => level + x / 20)], [], last);
    const moved = last ? Math.hypot(now.get("a").x - last.get("a").x, now.get("a").y - last.get("a").y) : 0;
    ok(moved < EM / 2, `${moved} pixels at ${level}`);
    [last, still] = [now, still + Number(moved === 0)];
  }
  ok(still > 60);
});

Deno.test("a name takes the side of its curve where no other is", () => {
  const places = place([curve("upper", () => 95), curve("lower", () => 105)]);
  ok(places.get("upper").y < 95 && places.get("lower").y > 105);
});

Deno.test("a curve between others gets a leader, and one with no room or out of the frame gets no place", () => {
  const lines = (levels) => levels.map((level) => curve(undefined, () => level));
  same(Math.round(place([curve("a", () => 100), ...lines([88, 112])]).get("a").leader[1]), 100);
  same(place([curve("a", () => 100), ...lines(XS.filter((y) => y % 12 === 0))]).size, 0);
  same(place([curve("a", () => -50), curve("b", () => NaN)]).size, 0);
});

Deno.test("a curve that diverges is in the way up to the frame's edge", () => {
  const wall = { x: [200, 201], y: [-1e32, 200], radius: 1 };
  const last = new Map([["a", { x: 200, y: 82, form: 0 }]]);
  same(place([curve("a", () => 100)], [], last).get("a").x, 200);
  ok(Math.abs(place([curve("a", () => 100), wall], [], last).get("a").x - 201) > 45);
});

Deno.test("a band's name stands inside it", () => {
  const label = { ...labelOf(curve("band", () => 150)), within: true };
  const edges = [curve("band", () => 130), curve(undefined, () => 170)];
  same(Math.round(placeLabels(FRAME, edges, [], [label], EM).get("band").y), 150);
});

Deno.test("in a drag, a name stays while it is clear, and afterwards goes back to its curve", () => {
  const last = place([curve("a", () => 100)]);
  const [moved, { x, y }] = [curve("a", () => 150), last.get("a")];
  const held = placeLabels(FRAME, [moved], [], [{ ...labelOf(moved, last), steady: true }], EM).get("a");
  same([held.x, held.y, held.makeshift, Math.round(held.leader[1])], [x, y, true, 150]);
  ok(gapTo(place([moved], [], last).get("a"), moved) < EM);
});

Deno.test("the names of two curves in one colour go to where the curves part", () => {
  const inked = (strokes, last) =>
    placeLabels(FRAME, strokes, [], strokes.map((one) => ({ ...labelOf(one, last), ink: "red" })), EM);
  const forked = (by) => [-1, 1].map((sign) => curve(`${sign}`, (x) => 100 + sign * by * Math.max(100 - x, 0)));
  const together = inked(forked(0));
  ok(together.size === 2 && [...together.values()].every(({ x }) => x > 150));
  const parted = inked(forked(0.6), together);
  ok(parted.get("-1").y < 100 && parted.get("1").y > 100);
  ok([...parted.values()].every(({ x, width, leader }) => !leader && x - width / 2 < 100));
});
