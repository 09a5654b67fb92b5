// Play, pause and step. Each frame is an ordinary change of `epoch`, so the link follows.

import { onAction, one, setText } from "../dom.js";
import { change, on, session, value } from "../session.js";
import { onShown } from "../stage.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
let playing = false;
let frameStarted = 0;
let timer = null;

const epochs = () => session.view.stops.epoch.map(Number);
const atEnd = () => +value("epoch") >= +value("epochs");
const later = () => Math.min(epochs().find((epoch) => epoch > value("epoch")) ?? Infinity, value("epochs"));
const earlier = () => epochs().findLast((epoch) => epoch < value("epoch")) ?? 0;

function setPlaying(now) {
  playing = now;
  clearTimeout(timer);
  timer = null;
  setText(one('[data-action="play"]'), playing ? "Pause" : "Play");
  one(".sentence")?.setAttribute("aria-live", playing ? "off" : "polite");
}

function show(epoch) {
  frameStarted = performance.now();
  change({ epoch: String(epoch) }, playing ? "play" : "step");
}

function play(from) {
  setPlaying(true);
  show(from);
}

onShown(() => {
  if (!playing || timer) return;
  if (atEnd()) return setPlaying(false);
  const wait = (calm.matches ? 600 : 90) - (performance.now() - frameStarted);
  timer = setTimeout(() => ((timer = null), show(later())), wait);
});

onAction("play", () => (playing ? setPlaying(false) : play(atEnd() ? 0 : later())));
onAction("replay", () => play(0));
onAction("step", () => (setPlaying(false), show(atEnd() ? 0 : later())));
onAction("step-back", () => (setPlaying(false), show(earlier())));

on("change", (changes) => "epoch" in changes && session.source !== "play" && setPlaying(false));
on("leave", () => setPlaying(false));
