// @ts-check
// A plot's axes and margins, for the page or for print. They are set here and not by Plotly, so that the frame holds
// still and labels can be placed in it before it is drawn.

import { LINE_SPACING, plain, sizeOf, wrapped } from "./lettering.js";
import { ticksOf } from "./ticks.js";

/** @import { Layout, Trace } from "./protocol.d.ts" */
/** @import { Size } from "./placement.js" */
/** @import { Look } from "./theme.js" */
/** @typedef {Layout["xaxis"]} Axis */
/** @typedef {Size & { xaxis: Axis, yaxis: Axis }} Frame the area between the axes */

const BARE = { l: 2, r: 2, t: 2, b: 2 };

/** `above` and `below` are the room that the caller needs beyond the axes.
 * @param {Layout} layout
 * @param {Trace[]} traces
 * @param {Size} size
 * @param {Look} look */
export function framed({ xaxis, yaxis }, traces, size, { family, size: em, small, print }, above = 0, below = 0) {
  const tickFont = { family, size: small };
  const titleFont = { family, size: em, weight: print ? 400 : 600, color: "var(--text)" };
  const tickWidth = (/** @type {string} */ markup) => sizeOf(markup, tickFont).width;
  /** @type {(axis: Axis, room: number) => string[]} */
  const titleOf = ({ title }, room) =>
    title.text ? wrapped(plain(title.text), room, (markup) => sizeOf(markup, titleFont).width) : [];
  const [line, standoff] = [LINE_SPACING * em, Math.round((print ? 0.6 : 0.35) * em)];
  const bare = xaxis.visible === false;

  // On the page the y axis's title lies above it, as the plot's title, and a style hides Plotly's upright one.
  const yTitle = bare ? [] : titleOf(yaxis, print ? size.height - above - below - em : size.width - 4);
  const top = above + 0.7 * em + (print ? 0 : line * yTitle.length);
  const yTicks = ticksOf(yaxis, size.height - top - below - 3 * em, () => tickFont.size, 1.2 * em);
  const labels = Math.max(print ? 0 : tickWidth("0.25"), ...yTicks.map(({ text }) => tickWidth(text)));
  const left = labels + standoff + 4 + (print ? line * yTitle.length + 0.5 * em : 0);
  const colourBar = traces.some(({ showscale }) => showscale);
  const right = colourBar ? (print ? 7 : 4.6) * em : (print ? 1.5 : 1.25) * em;
  const xTitle = titleOf(xaxis, size.width - Math.abs(left - right) - 4);

  /** @param {number} tickLines */
  function marginFor(tickLines) {
    const bottom = below + standoff + LINE_SPACING * tickFont.size * tickLines + line * xTitle.length + 0.4 * em;
    const own = bare ? { ...BARE, t: above + 2, b: below + 2 } : { l: left, r: right, t: top, b: bottom };
    const [width, height] = [size.width - own.l - own.r, size.height - own.t - own.b];
    const aspect = Math.abs((xaxis.range[1] - xaxis.range[0]) / (yaxis.range[1] - yaxis.range[0]));
    const [side, end] = yaxis.scaleanchor ? [width - height * aspect, height - width / aspect] : [0, 0];
    const [across, down] = [Math.max(side, 0) / 2, Math.max(end, 0) / 2];
    const [l, r, t, b] = [own.l + across, own.r + across, own.t + down, own.b + down].map(Math.round);
    return { l, r, t, b, autoexpand: false };
  }
  const wide = marginFor(1);
  const xTicks = ticksOf(xaxis, size.width - wide.l - wide.r, tickWidth, 1.2 * em);
  const margin = marginFor(Math.max(1, ...xTicks.map(({ text }) => text.split("<br>").length)));

  /** @type {(axis: Axis, ticks: import("./ticks.js").Tick[]) => Axis} */
  const drawn = (axis, ticks) => ({
    ...axis,
    given: { tickvals: axis.tickvals, ticktext: axis.ticktext }, // all of them and whole, for the table
    tickmode: "array",
    tickvals: ticks.map(({ value }) => value),
    ticktext: ticks.map(({ text }) => text),
    tickfont: { size: tickFont.size, color: print ? "var(--text)" : "var(--muted)" },
    tickangle: 0,
    ticks: print ? "outside" : "",
    ticklen: em / 3,
    ticklabelstandoff: print ? 1 : standoff - 2,
    ticklabeloverflow: "allow",
    hoverformat: axis.tickformat ?? ".5~g",
    linecolor: print ? "var(--text)" : "var(--faint)",
    gridcolor: "var(--grid)",
    zeroline: false,
  });
  /** @type {(lines: string[]) => object} */
  const title = (lines) => ({ text: lines.join("<br>"), font: titleFont, standoff: 0.3 * em });
  const corner = { x: Math.max(margin.l - left, 0) + 1, y: margin.t - top + 0.25 * em };
  return {
    frame: { width: size.width - margin.l - margin.r, height: size.height - margin.t - margin.b, xaxis, yaxis },
    layout: {
      ...size,
      margin,
      xaxis: { ...drawn(xaxis, xTicks), title: title(xTitle), showline: true, showgrid: false },
      yaxis: { ...drawn(yaxis, yTicks), title: print ? title(yTitle) : yaxis.title, showline: Boolean(print) },
      title: print ? {} : {
        text: yTitle.join("<br>"),
        font: titleFont,
        x: corner.x / size.width,
        y: 1 - (corner.y + 0.8 * em) / size.height,
        xanchor: "left",
        yanchor: "bottom",
      },
      font: { family, size: em, color: "var(--text)" },
      paper_bgcolor: "var(--panel)",
      plot_bgcolor: "var(--panel)",
    },
  };
}
