// @ts-check
// Reads and judges what a student types into an exercise.

const DECIMAL = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const ANSWER = new RegExp(String.raw`^(${DECIMAL})(?: ?/ ?(${DECIMAL}))? ?(%)?$`, "i");

/** A decimal with a point or a comma, a percentage or a fraction; otherwise NaN.
 * @param {string} text */
export function numberIn(text) {
  // Normalizing would turn 1½ into 11/2, and 10² into 102.
  if (/\d\p{No}/u.test(text)) return NaN;
  const plain = text.normalize("NFKC").trim().replace(/\s+/g, " ").replace(/[−–]/g, "-").replace("⁄", "/");
  const [, above, below = "1", percent] = ANSWER.exec(plain.replaceAll(",", ".")) ?? [];
  const value = Number(above) / Number(below) / (percent ? 100 : 1);
  return Number.isFinite(value) ? value : NaN;
}

/** @type {(text: string, exercise: { value: number, within: number }) => "right" | "high" | "low" | "percent" | "no number"} */
export function judged(text, { value, within }) {
  const excess = numberIn(text) - value;
  if (Number.isNaN(excess)) return "no number";
  if (Math.abs(excess) <= within + 1e-12 * Math.abs(value)) return "right";
  if (!text.includes("%") && Math.abs(numberIn(text) / 100 - value) <= within && value) return "percent";
  return excess > 0 ? "high" : "low";
}
