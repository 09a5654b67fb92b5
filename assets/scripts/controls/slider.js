// @ts-check
// A slider that holds no value of its own: it reports moves, and is drawn from the store.

import { around, make } from "../dom.js";
import { nearest } from "../core/stops.js";

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -1e9,
  End: 1e9,
};
const SWIPE = 8; // pixels that a finger moves sideways before it drags rather than scrolls
const HOVER = 150; // milliseconds that a mouse stays on a slider before it is more than passing

/**
 * @param {string} label
 * @param {(text: string) => void} moved
 * @param {() => void} approached a move is likely
 */
export function slider(label, moved, approached) {
  const thumb = make("div.thumb", { role: "slider", tabindex: 0, "aria-label": label, "aria-valuemin": 0 });
  const element = make("div.slider", {}, thumb);
  let [stops, position, shown] = [[""], 0, ""];

  /** @param {number} wanted */
  function moveTo(wanted) {
    const to = Math.min(Math.max(Math.round(wanted), 0), stops.length - 1);
    if (to !== position) moved(stops[to]);
  }

  thumb.onkeydown = (event) => {
    if (!(event.key in KEY_STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    moveTo(position + KEY_STEPS[event.key]);
  };

  let hovering = 0;
  element.onpointerenter = () => (hovering = setTimeout(approached, HOVER));
  element.onpointerleave = () => clearTimeout(hovering);

  element.onpointerdown = (down) => {
    if (down.button) return;
    approached();
    const [track, knob] = [element.getBoundingClientRect(), thumb.getBoundingClientRect()];
    const start = track.left + (around(down, ".thumb") ? down.clientX - (knob.left + knob.right) / 2 : 0);
    const follow = (/** @type {PointerEvent} */ at) => moveTo((at.clientX - start) / track.width * (stops.length - 1));
    let dragging = down.pointerType !== "touch";
    if (dragging) follow(down);
    down.preventDefault();
    thumb.focus({ preventScroll: true });
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (at) =>
      (dragging ||= Math.abs(at.clientX - down.clientX) > Math.max(SWIPE, Math.abs(at.clientY - down.clientY))) &&
      follow(at);
    element.onpointerup = follow; // a scroll ends in pointercancel instead
    element.onlostpointercapture = () => (element.onpointermove = element.onpointerup = null);
  };

  /** @type {(along: string[], text: string) => void} */
  function draw(along, text) {
    if (along === stops && text === shown) return;
    [stops, position, shown] = [along, nearest(along, text), text];
    element.style.setProperty("--at", `${100 * position / Math.max(stops.length - 1, 1)}%`);
    const ariaValueText = text === "inf" ? "∞" : text;
    Object.assign(thumb, { ariaValueMax: stops.length - 1, ariaValueNow: position, ariaValueText });
  }

  return { element, draw };
}
