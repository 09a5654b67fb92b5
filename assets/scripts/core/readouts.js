// @ts-check
// A scene without what prints its results, for a question that they would answer. The curves and hovering stay.

/** @import { Figure, Scene } from "../protocol.d.ts" */
/** @typedef {Scene["blocks"][string][number]} Block */

export const WHY_HIDDEN = "The readouts are hidden for this question. Use the plot: point at a curve to read it.";

const STATUS = "simulation"; // the slot under the main plot

/** @type {WeakMap<Scene, Scene>} a plot is redrawn only for another object */
const made = new WeakMap();

/** Such as 0.18 or 12%, but not the whole number in "Student 3" or "K = 10".
 * @param {string | undefined} text */
const hasResult = (text = "") => /\d[.,]\d|\d ?%|\de[−-]?\d/.test(text);

/** @type {(block: Block, slot: string) => Block[]} */
function kept(block, slot) {
  switch (block.type) {
    case "text": // the status says what the markers are, and how far training has come
      return slot === STATUS && !hasResult(block.text) ? [block] : [];
    case "maps":
      return [{ ...block, tags: [], titles: block.titles.map((title) => title.split(":")[0]) }];
    case "button":
      return block.solves ? [] : [block];
    case "equation":
      return Object.keys(block.values).length ? [] : [block];
    case "narration":
      return [block];
    default:
      return [];
  }
}

/** @type {(figure: Figure) => Figure} */
const bare = ({ data, pinned, layout }) => ({
  data: data.map((trace) => (trace.texttemplate ? { ...trace, texttemplate: "" } : trace)),
  pinned,
  layout: layout && {
    ...layout,
    annotations: layout.annotations.filter(({ name, text = "" }) => name === "cursor" || !hasResult(text)),
    meta: {
      ...layout.meta,
      title: hasResult(layout.meta.title) ? "" : layout.meta.title,
      reading: "",
      targets: [],
    },
  },
});

/** @type {<T>(record: Record<string, T>, change: (value: T, key: string) => T) => Record<string, T>} */
const mapped = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, one]) => [key, change(one, key)]));

/** @type {(scene: Scene) => Scene} */
export function withoutReadouts(scene) {
  const found = made.get(scene) ?? {
    ...scene,
    sentence: WHY_HIDDEN,
    badges: [],
    figures: mapped(scene.figures, bare),
    blocks: mapped(scene.blocks, (blocks, slot) => blocks.flatMap((block) => kept(block, slot))),
  };
  made.set(scene, found);
  return found;
}
