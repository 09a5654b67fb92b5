// @ts-check
// Finds a clear place for each label, beside what it names. It is pure, and counts pixels from the frame's top left.

/** @typedef {{ width: number, height: number }} Size */
/** @typedef {Size & { x: number, y: number }} Box x and y are its centre */
/** @typedef {{ x: number[], y: number[] }} Path NaN leaves a gap */
/** @typedef {Path & { radius: number, label?: string }} Stroke a drawn line, and the label that names it */
/** @typedef {Box & { form: number, leader?: number[], makeshift?: boolean }} Place
 * If it is far, `leader` is the point that a line joins it to. It is `makeshift` if only steadiness keeps it there. */
/** @typedef {object} Label
 * @property {string} id
 * @property {Size[]} forms the ways to write it, best first
 * @property {Path[]} paths what it names
 * @property {string} [ink] its colour, which is its curve's
 * @property {boolean} [within] it names the band around these paths, and so belongs on them
 * @property {boolean} [steady] it would rather stay than find a better place, as during a drag
 * @property {Box & { form: number }} [last] where it was, or would like to be */

// Distances are in units of the font's size.
const CELL = 0.2;
const BESIDE = [0.45, 0.75, 1.05];
const NEAR = 1.2; // any further from its curve, a label needs a leader
const INK = 0.35; // by how much a curve in the grid is nearer than its centre line
const GLIDES = [0, 0.2, 0.45, 0.8, 1.3];
const AWAY = [2, 3.2, 4.8, 7, 10];
// A place costs its distance from the curve, and these.
const COST = { leader: 3, laterForm: 1, rival: 2.5, misleading: 3, move: 0.45, offCentre: 0.6 };
const APART = 0.6; // two curves of one colour can be told apart from this distance
const FEWEST_POINTS_APART = 10;
const MOST_ANCHORS = 90;
const SIDES = [[0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1], [1, 0], [-1, 0]];
const [UNNAMED, SOLID] = [254, 255];

/** Visits points along the part of a path that is inside the frame, at most `step` apart.
 * @type {(path: Path, frame: Size, step: number, visit: (x: number, y: number) => void) => void} */
function walk({ x, y }, { width, height }, step, visit) {
  for (let k = 0; k < x.length; k++) {
    // From the end that is nearer, since the other can be so far out that rounding would swallow the frame.
    const next = Math.min(k + 1, x.length - 1);
    const [a, b] = Math.abs(y[k]) <= Math.abs(y[next]) ? [k, next] : [next, k];
    const [dx, dy] = [x[b] - x[a] || 1e-9, y[b] - y[a] || 1e-9];
    if (Number.isNaN(x[b] + y[b])) continue;
    const [left, right, top, bottom] = [-x[a] / dx, (width - x[a]) / dx, -y[a] / dy, (height - y[a]) / dy];
    const from = Math.max(0, Math.min(left, right), Math.min(top, bottom));
    const to = Math.min(1, Math.max(left, right), Math.max(top, bottom));
    if (!(from <= to)) continue;
    const steps = Math.ceil(Math.sqrt(dx * dx + dy * dy) * (to - from) / step) || 1;
    for (let n = 0; n <= steps; n++) {
      const share = from + (to - from) * n / steps;
      visit(x[a] + dx * share, y[a] + dy * share);
    }
  }
}

/** @type {(box: Box, x: number, y: number) => number} */
function distance(box, x, y) {
  const across = Math.max(Math.abs(x - box.x) - box.width / 2, 0);
  const down = Math.max(Math.abs(y - box.y) - box.height / 2, 0);
  return Math.sqrt(across * across + down * down);
}

/** What is drawn where: in each cell the number of the label whose curve is there, UNNAMED, SOLID or 0. */
class Grid {
  /** @param {Size} frame @param {number} cell */
  constructor(frame, cell) {
    this.frame = frame;
    this.cell = cell;
    this.columns = Math.floor(frame.width / cell) + 1;
    this.rows = Math.floor(frame.height / cell) + 1;
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  /** @param {number} x */
  column = (x) => Math.min(Math.max(Math.floor(x / this.cell), 0), this.columns - 1);
  /** @param {number} y */
  row = (y) => Math.min(Math.max(Math.floor(y / this.cell), 0), this.rows - 1);

  /** @type {(x: number, y: number, across: number, down: number, value: number) => void} */
  mark(x, y, across, down, value) {
    if (!(x + across >= 0 && y + down >= 0 && x - across <= this.frame.width && y - down <= this.frame.height)) return;
    const [left, right, bottom] = [this.column(x - across), this.column(x + across), this.row(y + down)];
    for (let row = this.row(y - down); row <= bottom; row++) {
      for (let column = left; column <= right; column++) this.cells[row * this.columns + column] = value;
    }
  }

  /** @param {Box} box */
  isClear({ x, y, width, height }) {
    const [left, right, top, bottom] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2];
    if (left < 0 || top < 0 || right > this.frame.width || bottom > this.frame.height) return false;
    const [first, last, lastRow] = [this.column(left - this.cell), this.column(right + this.cell), this.row(bottom)];
    for (let row = this.row(top); row <= lastRow; row++) {
      for (let column = first; column <= last; column++) if (this.cells[row * this.columns + column]) return false;
    }
    return true;
  }

  /** How far it is to a curve other than `own`, or `reach` if there is none so near.
   * @type {(box: Box, own: number, reach: number) => number} */
  toRival(box, own, reach) {
    const [across, down] = [box.width / 2 + reach, box.height / 2 + reach];
    const [first, last, lastRow] = [this.column(box.x - across), this.column(box.x + across), this.row(box.y + down)];
    for (let row = this.row(box.y - down); row <= lastRow; row++) {
      for (let column = first; column <= last; column++) {
        const value = this.cells[row * this.columns + column];
        if (!value || value === own || value === SOLID) continue;
        reach = Math.min(reach, distance(box, (column + 0.5) * this.cell, (row + 0.5) * this.cell));
      }
    }
    return reach;
  }
}

/** Points spread evenly over a label's paths.
 * @type {(paths: Path[], frame: Size, step: number) => number[][]} */
function pointsOn(paths, frame, step) {
  /** @type {number[][]} */
  const points = [];
  let [lastX, lastY] = [Infinity, Infinity];
  for (const path of paths) {
    walk(path, frame, step, (x, y) => {
      if (Math.abs(x - lastX) + Math.abs(y - lastY) >= step) points.push([lastX = x, lastY = y]);
    });
  }
  return points;
}

/** Where two curves of one colour run together, a name fits both. It then goes by the stretch where they part.
 * @type {(points: number[][], others: number[][], em: number) => number[][]} */
function apartFrom(points, others, em) {
  const least = (APART * em) ** 2;
  const apart = points.filter(([x, y]) => others.every(([u, v]) => (x - u) ** 2 + (y - v) ** 2 >= least));
  return apart.length >= FEWEST_POINTS_APART ? apart : points;
}

/** @type {(box: Box, [x, y]: number[]) => Path} */
const leaderOf = (box, [x, y]) => ({ x: [x, box.x], y: [y, box.y] });

/** Each label's place. One that is missing has no room, or nothing to name inside the frame.
 * Labels keep off the `strokes`, the `boxes` and each other, and a label stays in its last place while that is good.
 * @type {(frame: Size, strokes: Stroke[], boxes: Box[], labels: Label[], em: number) => Map<string, Place>} */
export function placeLabels(frame, strokes, boxes, labels, em) {
  /** @type {Map<string, Place>} */
  let places = new Map();
  if (!labels.length || !(frame.width > 0 && frame.height > 0)) return places;
  const grid = new Grid(frame, CELL * em);
  const numberOf = (/** @type {string=} */ id) => labels.findIndex((label) => label.id === id) + 1 || UNNAMED;
  for (const stroke of strokes) {
    const [radius, value] = [stroke.radius + grid.cell / 2, numberOf(stroke.label)];
    walk(stroke, frame, grid.cell, (x, y) => grid.mark(x, y, radius, radius, value));
  }
  for (const { x, y, width, height } of boxes) grid.mark(x, y, width / 2, height / 2, SOLID);

  /** @type {(path: Path) => boolean} */
  function crossesLabel(path) {
    return pointsOn([path], frame, grid.cell).some(([x, y]) => [...places.values()].some((at) => !distance(at, x, y)));
  }

  /** What a box would cost as a label's place, and whether it plainly belongs to its curve there.
   * @type {(label: Label, points: number[][], box: Box & { form: number }) => Rated | undefined}
   * @typedef {{ place: Place, cost: number, plain: boolean }} Rated */
  function rated(label, points, box) {
    if (!grid.isClear(box)) return;
    let [nearest, gap] = [points[0], Infinity];
    for (const point of points) {
      const own = distance(box, point[0], point[1]) / em;
      if (own < gap) [nearest, gap] = [point, own];
    }
    const [number, cost] = [numberOf(label.id), gap + COST.laterForm * box.form];
    if (gap <= (label.within ? 0 : NEAR)) {
      const rival = label.within ? Infinity : grid.toRival(box, number, (gap + 0.8) * em) / em;
      const plain = rival >= gap - INK;
      return {
        place: box,
        cost: cost + COST.rival * Math.max(gap + 0.8 - rival, 0) + (plain ? 0 : COST.misleading),
        plain,
      };
    }
    if (gap > Math.max(...AWAY) + 0.1 || crossesLabel(leaderOf(box, nearest))) return;
    // A leader should end where its curve runs alone.
    const alone = grid.toRival({ x: nearest[0], y: nearest[1], width: 0, height: 0 }, number, em / 2) / em;
    const place = { ...box, leader: nearest };
    return { place, cost: cost + COST.leader + COST.rival * (0.5 - alone), plain: false };
  }

  /** @type {(label: Label, points: number[][], dx?: number, dy?: number) => Rated | undefined} */
  function fromLastPlace(label, points, dx = 0, dy = 0) {
    const { last, forms } = label;
    if (last) return rated(label, points, { x: last.x + dx, y: last.y + dy, form: last.form, ...forms[last.form] });
  }

  /** The last place, or the least step from it at which the label is plainly beside its curve again.
   * A steady label makes do with any such place that is clear.
   * @type {(label: Label, points: number[][]) => Place | undefined} */
  function kept(label, points) {
    let clear;
    for (const step of GLIDES) {
      for (const [right, down] of step ? SIDES : [[0, 0]]) {
        const found = fromLastPlace(label, points, right * step * em, down * step * em);
        if (found?.plain) return found.place;
        clear ??= found?.place;
      }
    }
    if (label.steady && clear) return { ...clear, makeshift: true };
  }

  /** @type {(label: Label, points: number[][]) => Place | undefined} */
  function cheapest(label, points) {
    const { last, forms, within } = label;
    let best = fromLastPlace(label, points);
    const anchors = points.filter((_, k) => k % Math.ceil(points.length / MOST_ANCHORS) === 0);
    for (const gap of [...(within ? [0] : BESIDE), ...AWAY]) {
      for (const [form, { width, height }] of forms.entries()) {
        const least = gap + COST.laterForm * form + (gap > NEAR ? COST.leader : 0);
        if (best && least >= best.cost) continue;
        for (const [right, down] of gap ? SIDES : [[0, 0]]) {
          const step = gap * em / (right && down ? Math.SQRT2 : 1);
          const [dx, dy] = [right * (step + width / 2), down * (step + height / 2)];
          for (const anchor of anchors) {
            const x = Math.min(Math.max(anchor[0] + dx, width / 2), frame.width - width / 2);
            const y = anchor[1] + dy;
            const moving = last
              ? COST.move * (1 + Math.log1p(Math.hypot(x - last.x, y - last.y) / (0.5 * em)))
              : COST.offCentre * Math.abs(x / frame.width - 0.65);
            if (best && least + moving >= best.cost) continue;
            const found = rated(label, points, { x, y, width, height, form });
            if (found && !(best && best.cost <= found.cost + moving)) best = { ...found, cost: found.cost + moving };
          }
        }
      }
    }
    return best?.place;
  }

  /** @type {(label: Label, place?: Place) => void} */
  function take({ id }, place) {
    if (!place) return;
    places.set(id, place);
    grid.mark(place.x, place.y, place.width / 2 + grid.cell, place.height / 2 + 1, SOLID);
    if (place.leader) walk(leaderOf(place, place.leader), frame, grid.cell, (x, y) => grid.mark(x, y, 1, 1, SOLID));
  }

  const whole = labels.map((label) => ({ label, points: pointsOn(label.paths, frame, 0.4 * em) }));
  const named = whole.map(({ label, points }) => {
    const alike = whole.filter((other) => other.label !== label && label.ink && other.label.ink === label.ink);
    return { label, points: apartFrom(points, alike.flatMap((other) => other.points), em) };
  }).filter(({ points }) => points.length).sort((a, b) => a.points.length - b.points.length);
  const drawn = grid.cells;

  /** After the `first` come those that can stay, and then those with the least choice.
   * @param {typeof named} first */
  function attempt(first) {
    [grid.cells, places] = [drawn.slice(), new Map()];
    for (const { label, points } of first) take(label, cheapest(label, points));
    if (first.length && !places.size) return places;
    const rest = named.filter((one) => !first.includes(one));
    for (const { label, points } of rest) take(label, kept(label, points));
    for (const { label, points } of rest) if (!places.has(label.id)) take(label, cheapest(label, points));
    return places;
  }

  // A label may have found no room only because the others chose before it.
  const once = attempt([]);
  const again = once.size < named.length ? attempt(named.filter(({ label }) => !once.has(label.id))) : once;
  return again.size > once.size ? again : once;
}
