import { deepStrictEqual as same } from "node:assert";
import { withoutReadouts } from "../../assets/scripts/core/readouts.js";
import { backward, forward, marked, markOf, pictureOf } from "../../assets/scripts/core/steps.js";

const VOTE = { link: "xor?K=2", has_view: true, reveals: true, hides_plot: true, question: { kind: "choice" } };

const at = (lesson, mode, mark = {}, link = "K=2") =>
  marked(mark)({
    page: { lesson, view: { name: "xor", timeline: "epoch", controls: { K: { kind: "number" } } } },
    current: { link, values: { mode } },
    marks: {},
  });
const next = (state) => forward(state, markOf(state));

Deno.test("Next reveals on the projector and after an answer, and otherwise skips the question unseen", () => {
  const step = { ...VOTE, action: "play" };
  same([at(step, "present"), at(step, "", { answered: true }), at(step, "")].map(next), ["reveal", "reveal", "next"]);
  same(next(at(step, "", { revealed: true })), "play");
  same(next(at({ ...step, question: null }, "")), "reveal");
  same(next(at({ ...step, reveals: false }, "present", { answered: true })), "next");
  const revealed = at(step, "present", { revealed: true });
  same(backward(revealed, markOf(revealed)), "conceal");
});

Deno.test("a picture has the step's large plot, and nothing of the lesson", () => {
  const link = "K=3&logy=on&mode=present&lesson=week9&step=2";
  same(pictureOf(at({ ...VOTE, panel: "error" }, "present", {}, link)), "xor?K=3&logy=on&panel=error");
  same(pictureOf(at({ ...VOTE, has_view: false }, "", {}, link)), "");
});

Deno.test("a scene keeps its curves and the means to experiment, and prints no result", () => {
  const stays = [{ type: "button", label: "New data" }, { type: "equation", values: {} }];
  const goes = [
    { type: "button", label: "Best: 0.179", solves: true },
    { type: "equation", values: { c: "0.179" } },
    { type: "text", text: "It is 0.179." },
    { type: "table", rows: [["0.179"]] },
  ];
  const maps = { type: "maps", titles: ["Tree 1: 6 of its 200 points wrong"], tags: ["6 wrong"] };
  const annotations = [{ name: "cursor", text: "0.5" }, { text: "T = 1" }, { text: "at 0.179" }];
  const layout = { annotations, meta: { title: "0.179", reading: "0.179", targets: [{ x: 0.179 }] } };
  const scene = {
    sentence: "0.179",
    badges: ["0.179"],
    figures: { main: { data: [{ y: [1], texttemplate: "%{y}" }], pinned: [], layout } },
    blocks: { side: [...goes, ...stays], simulation: goes, members: [maps] },
  };
  const bare = withoutReadouts(scene);
  same(JSON.stringify(bare).includes("0.179"), false);
  same([bare.blocks.side, bare.figures.main.data], [stays, [{ y: [1], texttemplate: "" }]]);
  same(bare.blocks.members, [{ type: "maps", titles: ["Tree 1"], tags: [] }]);
  same(bare.figures.main.layout.annotations, annotations.slice(0, 2));
});
