"""Measures what runs into what in drawn plots, from the browser's own geometry."""

# For each plot, a line for each fault. Curves are sampled along the paths that Plotly drew.
OVERLAPS = """(selector) => [...document.querySelectorAll(selector)].flatMap((plot) => {
  const whole = plot.getBoundingClientRect(), found = [];
  if (!whole.width) return [];
  const all = (kind) => [...plot.querySelectorAll(kind)];
  const boxes = (kind) => all(kind).map((node) => ({node, box: node.getBoundingClientRect()}));
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > -0.01 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > -0.01;
  // A text's box is taller than its letters.
  const texts = boxes('.annotation-text, [class$=tick] text, text[class$=title], .legendtext')
    .filter(({box}) => box.width)
    .map(({node, box: {left, right, top, bottom}}) => {
      const spare = 0.2 * parseFloat(node.style.fontSize);
      const box = /rotate\\(-90/.test(node.getAttribute('transform'))
        ? {left: left + spare, right: right - spare, top, bottom}
        : {left, right, top: top + spare, bottom: bottom - spare};
      return {node, box, text: node.textContent};
    });
  // Plotly clips what lies above or below the frame. A saved image has a y axis to tell where.
  const {top, bottom} = (boxes('.nsewdrag')[0] ?? boxes('.ylines-above')[0]).box;
  const frame = {left: whole.left, right: whole.right, top, bottom};
  const ink = boxes('.point, .errorbar path, .shapelayer path').map(({box}) => box);
  for (const path of all('.js-line').filter((path) => parseFloat(path.style.strokeWidth))) {
    const matrix = path.getScreenCTM(), length = path.getTotalLength();
    for (let at = 0; at <= length; at += Math.max(4, length / 600)) {
      const {x, y} = path.getPointAtLength(at).matrixTransform(matrix);
      ink.push({left: x, right: x, top: y, bottom: y});
    }
  }
  texts.forEach(({node, box, text}, k) => {
    for (const other of texts.slice(0, k)) {
      if (meet(box, other.box)) found.push(`“${text}” meets “${other.text}”`);
    }
    const out = Math.max(whole.left - box.left, box.right - whole.right, whole.top - box.top,
      box.bottom - whole.bottom);
    if (out > 1) found.push(`“${text}” is cut off`);
    const isName = node.matches('.annotation-text') && !/[↑↓→‹]/.test(text);
    if (isName && ink.some((one) => meet(one, frame) && meet(one, box))) {
      found.push(`“${text}” covers something drawn`);
    }
  });
  return found.map((fault) => `${plot.closest('[data-panel]')?.dataset.panel}: ${fault}`);
})"""


def overlaps(page, selector=".js-plotly-plot"):
    return page.evaluate(OVERLAPS, selector)
