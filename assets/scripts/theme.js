// Gives figures the page's colours and sizes: dark mode, phones and the projector.

let colours = new Map();

export function colour(name) {
  if (!colours.has(name)) {
    colours.set(name, getComputedStyle(document.documentElement).getPropertyValue(name).trim());
  }
  return colours.get(name);
}

export function onThemeChange(listener) {
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    colours = new Map();
    listener();
  });
}

// A copy, since Plotly writes into what it is given, with var(--name) filled in.
export function coloured(value) {
  if (typeof value === "string") return value.startsWith("var(--") ? colour(value.slice(4, -1)) : value;
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return typeof value.at(-1) === "number" ? [...value] : value.map(coloured);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, coloured(inner)]));
}

const projected = () => document.documentElement.dataset.mode === "present";

export function themedTrace(trace) {
  const drawn = coloured(trace);
  if (projected()) {
    if (drawn.line?.width) drawn.line.width = Math.max(4, drawn.line.width * 1.8);
    if (drawn.marker?.size) drawn.marker.size *= 1.5;
    if (drawn.error_y) drawn.error_y.thickness = 4;
  }
  if (innerWidth < 500 && drawn.marker?.size) drawn.marker.size *= 0.75;
  return drawn;
}

export function themedLayout(layout, width, arrows) {
  const size = projected() ? 20 : width < 420 ? 13 : 14;
  const drawn = coloured(layout);
  const axis = (own) => ({
    gridcolor: colour("--grid"),
    linecolor: colour("--faint"),
    showline: true,
    zeroline: false,
    hoverformat: ".5~g",
    tickangle: 0,
    ticklabelstandoff: 4,
    ...own,
    title: { ...own.title, standoff: 6, font: { size } },
  });
  if (projected()) for (const shape of drawn.shapes) shape.line.width = 4;
  for (const label of drawn.annotations) label.xshift = ((label.xshift ?? 0) * size) / 14;
  return {
    ...drawn,
    xaxis: axis(drawn.xaxis),
    yaxis: axis(drawn.yaxis),
    font: { family: getComputedStyle(document.body).fontFamily, size, color: colour("--text") },
    // Fixed margins keep the axes still when tick labels change.
    margin: layout.xaxis.visible === false ? { l: 2, r: 2, t: 2, b: 2 } : { l: size * 4.6, r: size * 1.2, t: size * (arrows ? 1.5 : 0.8), b: size * 3.6 },
    paper_bgcolor: colour("--panel"),
    plot_bgcolor: colour("--panel"),
    showlegend: false,
    hovermode: "closest",
    hoverlabel: { namelength: -1, bgcolor: colour("--panel"), font: { color: colour("--text"), size } },
    // On a touch screen, a drag over the plot must scroll the page.
    dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
  };
}
