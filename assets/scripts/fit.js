// The y range that shows every value in view. Plotly's own would count points beyond the x axis.

const DECADES = 5; // on a log axis, anything further below the top is rounding noise

function visibleValues(traces, { type, range }) {
  const [left, right] = range.map((end) => (type === "log" ? 10 ** end : end));
  const stacked = [];
  return traces.filter((trace) => trace.hoverinfo !== "skip").flatMap((trace) =>
    trace.y.flatMap((y, k) => {
      if (y === null || trace.x[k] < left * 0.999 || trace.x[k] > right * 1.001) return [];
      if (trace.stackgroup) return [(stacked[k] = (stacked[k] ?? 0) + y)];
      const bar = trace.error_y?.array[k] ?? 0;
      return trace.type === "bar" ? [0, y] : [y - bar, y + bar];
    }));
}

export function fitted(traces, { xaxis, yaxis }) {
  let values = visibleValues(traces, xaxis);
  if (yaxis.type === "log") {
    values = values.filter((value) => value > 0).map(Math.log10);
    const top = Math.max(...values);
    values = values.filter((value) => value > top - DECADES);
  }
  if (!values.length) return yaxis;
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const room = 0.05 * (high - low || Math.abs(high) || 1);
  const floor = yaxis.type !== "log" && low >= 0 ? Math.max(low - room, 0) : low - room;
  return { ...yaxis, range: [floor, high + room] };
}
