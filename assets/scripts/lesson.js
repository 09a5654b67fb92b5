// Moving through a lesson by keys or a clicker, and revealing the answer to a prediction.

import { go } from "./address.js";
import { onAction, one } from "./dom.js";
import { on, session } from "./session.js";

const FORWARD = { ArrowRight: true, PageDown: true, ArrowLeft: false, PageUp: false };

function reveal() {
  const focused = document.activeElement.dataset.action === "reveal";
  one(".lesson").dataset.hidden = "false";
  if (focused) one(".lesson .answer").focus({ preventScroll: true });
}

onAction("reveal", reveal);

const presses = []; // made while the next step was still loading

function move(forward) {
  if (session.opening) return presses.push(forward);
  if (forward && one('.lesson[data-hidden="true"]')) return reveal();
  const link = one(`.lesson a[rel="${forward ? "next" : "prev"}"]`);
  if (link) go(link.href);
}

on("open", () => setTimeout(() => presses.splice(0).forEach(move)));

addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(event.key in FORWARD) || modified || !one(".lesson") || one("dialog[open]")) return;
  // Arrows belong to a focused control, but a clicker must work after a slider was dragged.
  const inControl = event.target.closest('input, select, [role="slider"], .table');
  if (inControl && event.key.startsWith("Arrow")) return;
  event.preventDefault();
  event.stopPropagation();
  move(FORWARD[event.key]);
}, true);
