// @ts-check
// Giving a lesson by its buttons, the keys or a clicker. Files that need no server run this too, so it leaves the
// network and the history to `go` and to the page's links.

import { directionOf } from "./clicker.js";
import { go } from "./core/address.js";
import { backward, forward, marked, markOf } from "./core/steps.js";
import { around, isModified, maybe, onAction, one, ROOT, setText } from "./dom.js";
import { buildExercise } from "./exercise.js";
import { atEnd, endOf, play, stopAt } from "./timeline.js";

/** @import { Store } from "./core/store.js" */

/** @param {Store} store */
export function startLessons(store) {
  startBar(store);
  let presses = Promise.resolve(); // each waits for the step before it to load
  let following = false;
  const opened = () => store.until(({ opening }) => !opening);

  /** @param {() => unknown} act */
  function afterEarlierPresses(act) {
    presses = presses.then(opened).then(act).then(() => {}, reportError);
  }

  /** From the last step, and from the list of lessons. */
  function followLink() {
    following = true;
    maybe('a[rel="next"]')?.click();
    following = false;
  }

  /** @param {number} by steps from the open one */
  async function move(by) {
    const step = store.state.page?.lesson;
    const address = step?.addresses[step.number - 1 + by];
    if (!address) return void (by > 0 && followLink());
    await go(store, ROOT + address);
    const state = await opened();
    // A step is entered at its start from before, and at its end from behind.
    if (by >= 0) store.update(marked({ played: false }));
    else if (markOf(state).played && !atEnd(state)) store.update(stopAt(endOf(state) ?? ""));
  }

  /** @param {"next" | "prev"} direction */
  async function press(direction) {
    const { state } = store;
    if (!state.page?.lesson) return;
    switch ((direction === "next" ? forward : backward)(state, markOf(state))) {
      case "reveal":
        return store.update(marked({ revealed: true }));
      case "conceal":
        return store.update(marked({ revealed: false }));
      case "play":
        return store.update(play(atEnd(state)));
      case "rewind": {
        const own = new URLSearchParams(state.page.lesson.link.split("?")[1]).get(state.page.view?.timeline ?? "");
        store.update(stopAt(own ?? endOf(state) ?? ""));
        store.update(marked({ played: false }));
        return await store.until(({ queue }) => !queue.length);
      }
      default:
        return await move(direction === "next" ? 1 : -1);
    }
  }

  onAction("forward", () => afterEarlierPresses(() => press("next")));
  onAction("reset-step", () => afterEarlierPresses(() => move(0)));
  addEventListener("click", (event) => {
    const link = around(event, ".lesson a[rel]");
    if (!link || following || isModified(event)) return;
    event.preventDefault();
    event.stopPropagation();
    afterEarlierPresses(() => press(link.matches('[rel="next"]') ? "next" : "prev"));
  }, true);
  addEventListener("keydown", (event) => {
    const direction = directionOf(event);
    const starts = direction === "next" && maybe('[data-mode="present"] .next-question');
    if (!direction || !(starts || maybe(".lesson"))) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return; // a button that is held down counts once
    afterEarlierPresses(() => (starts && !store.state.page?.lesson ? followLink() : press(direction)));
  }, true);
}

/** Draws the bar from the open step's mark.
 * @param {Store} store */
function startBar(store) {
  /** @type {ReturnType<typeof buildExercise> | null} */
  let drawExercise = null;
  let wasInLesson = false;

  function draw() {
    const { state } = store;
    if (!state.page?.lesson) return;
    const [mark, focused] = [markOf(state), document.activeElement];
    const [coming, first, answer] = [forward(state, mark), one('[data-action="forward"]'), maybe(".lesson .answer")];
    setText(first, coming === "play" ? "Play" : "Reveal");
    first.hidden = coming === "next" || (coming === "reveal" && Boolean(drawExercise));
    one('.lesson [rel="prev"]').hidden = state.page.lesson.number === 1 && backward(state, mark) === "prev";
    if (answer) answer.hidden = !mark.revealed;
    drawExercise?.(mark);
    if (focused?.matches(".lesson [hidden]")) {
      (answer && !answer.hidden ? answer : one('.lesson [rel="next"]')).focus({ preventScroll: true });
    }
  }

  store.subscribe((now, before) => {
    const { page } = now;
    if (page?.lesson && now.playing && !before.playing) store.update(marked({ played: true }));
    if (page && page !== before.page) {
      // A rehearsal must not spoil the lecture.
      if (page.lesson && !wasInLesson && page.arrival !== "history") store.set({ marks: {} });
      wasInLesson = Boolean(page.lesson);
      drawExercise = page.lesson?.exercise ? buildExercise(store, page.lesson.exercise, one(".exercise")) : null;
    }
    if (now.current !== before.current || now.marks !== before.marks) draw();
    const justRevealed = page === before.page && markOf(now).revealed && !markOf(before).revealed;
    if (justRevealed) maybe(".lesson .answer")?.scrollIntoView({ block: "nearest" });
  });
}
