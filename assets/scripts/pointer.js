// What pointing at a plot does: move the cursor, jump to an optimum, zoom, light up a fit.

import { one } from "./dom.js";
import { change, session } from "./session.js";

const REACH = 14; // pixels within which a click takes an optimum
const STILL = 6; // pixels that a pointer may move and still click

// A click lands on a round value: three digits, kept inside the slider's range.
function nearValue(key, axis, pixel) {
  const stops = session.view.stops[key].map(Number).filter(Number.isFinite);
  const wanted = Math.min(Math.max(axis.p2d(pixel), stops[0]), stops.at(-1));
  if (stops.every(Number.isInteger)) return String(Math.round(wanted));
  const rounded = axis.type === "log" || key === "lambda" ? wanted.toPrecision(3) : wanted.toFixed(3);
  return String(Number(rounded));
}

function clicked(plot, event) {
  const { xaxis, yaxis } = plot._fullLayout;
  const box = plot.getBoundingClientRect();
  const x = event.clientX - box.left - xaxis._offset;
  const y = event.clientY - box.top - yaxis._offset;
  if (x < 0 || y < 0 || x > xaxis._length || y > yaxis._length) return;
  const { cursor: [across, up], targets } = plot.layout.meta;
  const target = targets.find((at) => Math.hypot(xaxis.d2p(at.x) - x, yaxis.d2p(at.y) - y) < REACH);
  if (target) return change(target.changes);
  if (!across) return;
  const changes = { [across]: nearValue(across, xaxis, x) };
  if (up) changes[up] = nearValue(up, yaxis, y);
  change(changes);
}

function spotlight(plot, trace) {
  const index = (meta) => plot.data.findIndex((other) => other.meta === meta);
  const [line, dots] = [index("spotlight"), index("data")];
  if (line < 0 || (trace && trace.meta !== "fits")) return;
  const own = (plot.data[line].own ??= { y: plot.data[line].y, seen: plot.data[dots].selectedpoints });
  const seen = trace ? plot.layout.meta.spotlight[plot.data.indexOf(trace) - index("fits")] : own.seen;
  Plotly.restyle(plot, { y: [trace?.y ?? own.y, undefined], selectedpoints: [undefined, seen] }, [line, dots]);
}

export function watchClicks(panel) {
  const plot = one(".plot", panel);
  plot.addEventListener("pointerdown", (down) => {
    const released = (up) => {
      const still = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < STILL;
      if (still && down.button === 0 && session.view) clicked(plot, down);
    };
    addEventListener("pointerup", released, { once: true });
  });
}

export function watchPlotEvents(panel) {
  const plot = one(".plot", panel);
  plot.on("plotly_hover", ({ points }) => spotlight(plot, points[0].data));
  plot.on("plotly_unhover", () => spotlight(plot, null));
  plot.on("plotly_relayout", (moved) => {
    const zoomed = Object.keys(moved).some((key) => key.includes("range["));
    if (zoomed) one('[data-action="unzoom"]', panel).hidden = false;
  });
}
