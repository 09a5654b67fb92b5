// @ts-check
// What pointing at a plot does: move the cursor, jump to an optimum, light up a fit.

import { ask } from "./core/intents.js";
import { around, one } from "./dom.js";
import { watchCurves } from "./lighting.js";
import { axesOf } from "./plotly_internals.js";
import { startPointEditing } from "./points/editor.js";
import { geometryOf } from "./points/geometry.js";

/** @import { Control } from "./protocol.d.ts" */
/** @import { DrawnAxis } from "./plotly_internals.js" */
/** @import { Store } from "./core/store.js" */

const REACH = 14; // pixels within which a click takes an optimum
const STILL = 6; // pixels that a pointer may move and still click

/** @param {HTMLElement} panel */
export const plotIn = (panel) => /** @type {PlotElement} */ (one(".plot", panel));

/** A click lands on a round value. Just past the end of what is allowed it lands on that end; further out, it is refused.
 * @type {(control: Control, most: number, axis: DrawnAxis, pixel: number) => string} */
function roundValue({ range: [least], whole }, most, axis, pixel) {
  const allowed = Math.min(Math.max(axis.toValue(pixel), least), most);
  const value = whole || Math.abs(axis.toPixel(allowed) - pixel) < 2 * REACH ? allowed : axis.toValue(pixel);
  if (whole) return String(Math.round(value));
  const decimals = Math.round(3 - Math.log10(axis.range[1] - axis.range[0]));
  return String(Number(axis.type === "log" ? value.toPrecision(3) : value.toFixed(Math.max(decimals, 0))));
}

/** @type {(store: Store, plot: PlotElement, event: PointerEvent) => void} */
function clicked(store, plot, event) {
  const geometry = geometryOf(plot);
  if (!geometry?.holds(event)) return;
  const { cursor, targets } = plot.layout.meta;
  const target = geometry.closest(targets, event, REACH);
  if (target) return store.update(ask(target.intent));
  const { xaxis, yaxis } = geometry;
  store.update((state) => {
    for (
      const [key, axis, pixel] of /** @type {const} */ ([[cursor[0], xaxis, event.x], [cursor[1], yaxis, event.y]])
    ) {
      const control = state.page?.view?.controls[key];
      if (!control) continue;
      const most = Number(state.current?.values[control.cap] ?? control.range[1]);
      state = ask({ type: "set", key, text: roundValue(control, most, axis, pixel) })(state);
    }
    return state;
  });
}

/** The cursor follows a drag of its pill, as far as the frame's ends.
 * @type {(store: Store, plot: PlotElement, down: PointerEvent) => void} */
function dragCursor(store, plot, down) {
  const [xaxis, [key]] = [axesOf(plot)?.xaxis, plot.layout.meta.cursor];
  const control = store.state.page?.view?.controls[key];
  if (!xaxis || !control) return;
  const start = down.clientX - xaxis.toPixel(plot.layout.shapes[0].x0);
  down.preventDefault();
  plot.setPointerCapture(down.pointerId); // the pill itself is replaced at each redraw
  plot.onpointermove = ({ clientX }) => {
    const pixel = Math.min(Math.max(clientX - start, xaxis.start), xaxis.start + xaxis.length);
    const most = Number(store.state.current?.values[control.cap] ?? control.range[1]);
    const allowed = Math.min(Math.max(xaxis.toValue(pixel), control.range[0]), most);
    const text = roundValue(control, most, xaxis, xaxis.toPixel(allowed));
    store.update(ask({ type: "set", key, text }, "cursor"));
  };
  plot.onlostpointercapture = ({ target }) => target === plot && (plot.onpointermove = null);
}

/** @param {Store} store */
export function startPointer(store) {
  startPointEditing(store);
  addEventListener("pointerdown", (down) => {
    const plot = /** @type {PlotElement | null} */ (around(down, ".js-plotly-plot"));
    if (!plot || down.button) return;
    if (around(down, ".annotation.pill")) return dragCursor(store, plot, down);
    addEventListener("pointerup", (up) => {
      if (Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < STILL) clicked(store, plot, down);
    }, { once: true });
  }, true);
}

/** `point` is told which of the spotlight's curves is under the pointer, if any.
 * @type {(panel: HTMLElement, point: (member?: number) => void) => void} */
export function watchPlotEvents(panel, point) {
  const plot = plotIn(panel);
  /** @param {number} [trace] */
  function hovered(trace = -1) {
    const name = plot.layout.meta.spotlight?.curves;
    if (!name) return;
    const member = plot.data.filter(({ meta }) => meta === name).indexOf(plot.data[trace]);
    point(member < 0 ? undefined : member);
  }
  let touched = false; // a finger cannot hover, so its tap picks the nearest curve until the next
  plot.on("plotly_hover", ({ points }) => touched || hovered(points[0].curveNumber));
  plot.on("plotly_unhover", () => touched || hovered());
  plot.addEventListener("pointerover", ({ pointerType }) => {
    touched = pointerType === "touch" && !plot.layout.meta.handles; // there a tap edits the dots
  });
  plot.addEventListener("pointerup", (up) => {
    const name = plot.layout.meta.spotlight?.curves;
    if (!touched || !name) return;
    const places = plot.data.flatMap(({ meta, x, y }, trace) =>
      meta === name ? Array.from(x, (at, k) => ({ x: Number(at), y: Number(y[k]), trace })) : []
    );
    hovered(geometryOf(plot)?.closest(places, up, 2 * REACH)?.trace);
  });
  plot.on("plotly_afterplot", () => plot.dispatchEvent(new Event("plotted")));
  // Only this stops a finger on the pill from scrolling the page.
  plot.addEventListener("touchstart", (event) => around(event, ".pill") && event.preventDefault(), { passive: false });
  watchCurves(plot);
}
