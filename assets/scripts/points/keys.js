// @ts-check
// Editing points by keyboard, while the ring has the focus.

import { geometryOf } from "./geometry.js";

/** @import { PointEditor } from "./editor.js" */

const STEPS = 40; // across the plot
const PAUSE = 1000; // arrows after so long a rest are a new gesture

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(noun: string, labelled: boolean) => string} */
export const keyHelp = (noun, labelled) =>
  `Arrows move the ${noun}. Shift+arrows, or N and P, choose another. ` +
  `A adds one, ${labelled ? "F flips its label, " : ""}Delete removes it.`;

/** @param {PointEditor} editor */
export function watchKeys(editor) {
  let run = { point: 0, gesture: "", time: 0 };

  /** @type {(point: { id: number } | undefined, news?: string) => void} */
  function choose(point, news) {
    editor.chosen = point?.id ?? editor.chosen;
    editor.draw();
    editor.say(news);
  }

  /** The chosen point, or else the one nearest to the middle. */
  function inSight() {
    const [{ point }, geometry] = [editor, geometryOf(editor.plot)];
    if (point && geometry?.holds(geometry.pixelOf(point))) return point;
    return geometry?.closest(editor.points, geometry.centre);
  }

  editor.ring.addEventListener("focus", () => choose(inSight()));
  editor.ring.addEventListener("keydown", (event) => {
    const [geometry, point, arrow] = [geometryOf(editor.plot), inSight(), ARROWS[event.key]];
    if (!geometry || !point || event.ctrlKey || event.metaKey || event.altKey) return;
    const [at, key] = [geometry.pixelOf(point), event.key.toLowerCase()];
    /** @type {(right: number, down: number) => { x: number, y: number }} */
    const stepped = (right, down) =>
      geometry.valueAt({ x: at.x + right * geometry.width / STEPS, y: at.y + down * geometry.height / STEPS });

    if (arrow && event.shiftKey) {
      choose(geometry.closest(editor.points, at, Infinity, (dx, dy) => {
        const [ahead, aside] = [dx * arrow[0] + dy * arrow[1], Math.abs(dx * arrow[1] - dy * arrow[0])];
        return ahead > 0 ? ahead + 2 * aside : Infinity;
      }));
    } else if (arrow) {
      const continues = run.point === point.id && event.timeStamp - run.time < PAUSE;
      run = { point: point.id, gesture: continues ? run.gesture : editor.newGesture(), time: event.timeStamp };
      editor.edit({ action: "move", point: point.id, ...stepped(...arrow) }, run.gesture);
      editor.say();
    } else if (key === "n" || key === "p") {
      const row = editor.points.filter((one) => geometry.holds(geometry.pixelOf(one))).sort((a, b) => a.x - b.x);
      choose(row.at((row.findIndex(({ id }) => id === point.id) + (key === "n" ? 1 : -1)) % row.length));
    } else if (key === "a") {
      editor.edit({ action: "add", label: editor.tool.label ?? (point.label ? 0 : 1), ...stepped(1, -1) });
      editor.say("Added.");
    } else if (key === "f" && editor.labelled) {
      editor.edit({ action: "flip", point: point.id });
      editor.say("Flipped.");
    } else if (key === "delete" || key === "backspace") {
      editor.edit({ action: "remove", point: point.id });
      choose(geometry.closest(editor.points, at), "Removed.");
    } else return;
    if (!arrow) run.point = 0;
    event.preventDefault();
  });
}
