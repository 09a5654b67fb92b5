// @ts-check
// Reads and judges what a student types into an exercise.

const DECIMAL = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const ANSWER = new RegExp(String.raw`^(${DECIMAL})(?: ?/ ?(${DECIMAL}))? ?(%)?$`, "i");
const THOUSANDS = /^[+−–-]?[1-9]\d{0,2},\d{3}$/; // the page prints 1200 as 1,200, which others write for 1.2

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

/** @typedef {"right" | "high" | "low" | "percent" | "no percent" | "no number"} Verdict */

/** @type {(text: string, exercise: { value: number, within: number }) => Verdict} */
export function judged(text, { value, within }) {
  let typed = numberIn(text);
  if (Number.isNaN(typed)) return "no number";
  if (THOUSANDS.test(text.normalize("NFKC").trim()) && Math.abs(value) > 100 * Math.abs(typed)) typed *= 1000;
  if (Math.abs(typed - value) <= within + 1e-12 * (Math.abs(value) + within)) return "right";
  if (!text.includes("%") && Math.abs(typed / 100 - value) <= within && value) return "percent";
  if (text.includes("%") && Math.abs(typed * 100 - value) <= within + 1e-12 * Math.abs(value)) return "no percent";
  return typed > value ? "high" : "low";
}
