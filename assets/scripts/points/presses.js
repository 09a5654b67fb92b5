// @ts-check
// Editing points with a mouse, a pen or a finger.

import { geometryOf } from "./geometry.js";

/** @import { PointEditor } from "./editor.js" */

const REACH = { touch: 22, mouse: 12 }; // pixels from a point's centre
const STILL = 5; // pixels that a pointer may move and still click
const DOUBLE_CLICK = 400;

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {PointEditor} editor */
export function watchPresses(editor) {
  const { plot, ring } = editor;
  const holding = () => plot.classList.contains("holding");
  /** @type {{ press: PointerEvent, tool: unknown } | undefined} */
  let lastClick;

  /** @param {PointerEvent} event */
  function pointUnder(event) {
    const reach = event.pointerType === "touch" ? REACH.touch : REACH.mouse;
    return geometryOf(plot)?.closest(editor.points, event, reach);
  }

  /** @param {PointerEvent} press */
  function click(press) {
    const [{ tool }, geometry, point, last] = [editor, geometryOf(plot), pointUnder(press), lastClick];
    // A double click would flip a label back, add two points, or remove a neighbour as well.
    const again = last?.tool === tool && apart(press, last.press) < STILL;
    if (again && press.timeStamp - last.press.timeStamp < DOUBLE_CLICK) return;
    lastClick = { press, tool };
    if (tool.action === "add" && geometry?.holds(press)) {
      editor.edit({ action: "add", label: tool.label, ...geometry.valueAt(press) });
    } else if (point && (tool.action === "flip" || tool.action === "remove")) {
      editor.edit({ action: tool.action, point: point.id });
    }
  }

  plot.addEventListener("pointerdown", (down) => {
    if (down.button || !down.isPrimary) return;
    // A finger drags only with Move: a crowded map would leave it nowhere to scroll from.
    const point = down.pointerType !== "touch" || editor.tool.action === "move" ? pointUnder(down) : undefined;
    const centre = point && geometryOf(plot)?.pixelOf(point);
    const [gesture, ended] = [editor.newGesture(), new AbortController()];
    let moved = false;
    if (point) {
      down.preventDefault(); // Plotly then hears of no mouse, and starts no zoom
      plot.setPointerCapture(down.pointerId);
      editor.chosen = point.id;
      ring.classList.add("held");
      plot.classList.add("holding");
      editor.draw();
    }
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", handle: (event: PointerEvent) => void) => void} */
    const on = (type, handle) =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), { signal: ended.signal });
    on("pointermove", ({ x, y }) => {
      const [dx, dy] = [x - down.x, y - down.y];
      moved ||= Math.hypot(dx, dy) >= STILL;
      const to = moved && centre && geometryOf(plot)?.valueAt({ x: centre.x + dx, y: centre.y + dy });
      if (to && point && plot.isConnected) editor.edit({ action: "move", point: point.id, ...to }, gesture);
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      on(type, () => {
        ended.abort();
        ring.classList.remove("held");
        plot.classList.remove("holding");
        if (point) plot.dispatchEvent(new Event("released"));
        if (type === "pointerup" && !moved) click(down);
      });
    }
  }, true);

  // Only this stops the page from scrolling, and it comes after `pointerdown`.
  plot.addEventListener("touchstart", (event) => {
    if (!holding()) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true, passive: false });

  plot.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") plot.classList.toggle("over-point", holding() || Boolean(pointUnder(event)));
  });
}
