// @ts-check
// Giving a lesson by its buttons, the keys or a clicker. Files that need no server run this too, so it leaves the
// network and the history to `go` and to the page's links.

import { buildFinish } from "./answers/finish.js";
import { buildQuestion } from "./answers/question.js";
import { answers, PREFIX } from "./answers/store.js";
import { directionOf } from "./clicker.js";
import { go } from "./core/address.js";
import { backward, forward, marked, markOf } from "./core/steps.js";
import { around, isModified, maybe, onAction, one, ROOT, setText } from "./dom.js";
import { atEnd, endOf, play, stopAt } from "./timeline.js";

/** @import { State, Store } from "./core/store.js" */

/** @param {Store} store */
export function startLessons(store) {
  startBar(store);
  let presses = Promise.resolve(); // each waits for the step before it to load
  const opened = () => store.until(({ opening }) => !opening);

  /** @param {() => unknown} act */
  function afterEarlierPresses(act) {
    presses = presses.then(opened).then(act).then(() => {}, reportError);
  }

  /** @param {number} by steps from the open one */
  async function move(by) {
    const step = store.state.page?.lesson;
    const address = step?.addresses[step.number - 1 + by];
    if (!address) return;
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

  /** The button between Back and Next also reveals what Next would skip. */
  function pressFirst() {
    const { state } = store;
    return firstMove(state) === "reveal" ? store.update(marked({ revealed: true })) : press("next");
  }

  onAction("forward", () => afterEarlierPresses(pressFirst));
  onAction("reset-step", () => afterEarlierPresses(() => move(0)));
  addEventListener("click", (event) => {
    const link = around(event, ".lesson .steps a");
    if (!link || isModified(event)) return;
    event.preventDefault();
    event.stopPropagation();
    afterEarlierPresses(() => press(link.matches('[rel="next"]') ? "next" : "prev"));
  }, true);
  addEventListener("keydown", (event) => {
    const direction = directionOf(event);
    const starts = direction === "next" && maybe('[data-mode="present"] .next-question');
    if (!direction || !(starts || maybe(".lesson"))) return;
    if (direction === "next" && store.state.page?.lesson?.is_finish) return; // the keys scroll a long list
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return; // a button that is held down counts once
    afterEarlierPresses(
      () => (starts && !store.state.page?.lesson ? maybe('a[rel="next"]')?.click() : press(direction)),
    );
  }, true);
}

/** What is left to do on the open step. A question for a number has its own button to reveal.
 * @param {State} state */
function firstMove(state) {
  const [step, mark] = [state.page?.lesson, markOf(state)];
  const coming = forward(state, mark);
  if (coming === "play") return coming;
  return step?.reveals && !mark.revealed && step.question?.kind !== "number" ? "reveal" : "";
}

/** Draws the bar from the open step's mark, and the student's answers.
 * @param {Store} store */
function startBar(store) {
  let drawAnswers = () => {};
  let wasInLesson = false;

  function draw() {
    const { state } = store;
    if (!state.page?.lesson) return;
    const [mark, focused] = [markOf(state), document.activeElement];
    const [coming, first, answer] = [firstMove(state), one('[data-action="forward"]'), maybe(".lesson .answer")];
    setText(first, coming === "play" ? "Play" : "Reveal");
    first.hidden = !coming;
    one('.lesson [rel="prev"]').hidden = state.page.lesson.number === 1 && backward(state, mark) === "prev";
    if (answer) answer.hidden = !mark.revealed || !answer.textContent;
    drawAnswers();
    if (focused?.matches(".lesson [hidden]")) {
      (answer && !answer.hidden ? answer : maybe('.lesson [rel="next"]'))?.focus({ preventScroll: true });
    }
  }

  /** @param {import("./protocol.d.ts").ShownStep | null} step */
  function build(step) {
    const finish = maybe(".lesson .handing-in");
    drawAnswers = () => {};
    if (!step || !(step.question || finish)) return;
    answers.open(step.digest);
    if (finish) drawAnswers = buildFinish(store, step, finish);
    else if (step.question) drawAnswers = buildQuestion(store, step.question, step.exercise, one(".exercise"));
  }

  store.subscribe((now, before) => {
    const { page } = now;
    if (page?.lesson && now.playing && !before.playing) store.update(marked({ played: true }));
    if (page && page !== before.page) {
      // A rehearsal must not spoil the lecture.
      if (page.lesson && !wasInLesson && page.arrival !== "history") store.set({ marks: {} });
      wasInLesson = Boolean(page.lesson);
      build(page.lesson);
    }
    if (now.current !== before.current || now.marks !== before.marks) draw();
    const justRevealed = page === before.page && markOf(now).revealed && !markOf(before).revealed;
    if (justRevealed) maybe(".lesson .answer")?.scrollIntoView({ block: "nearest" });
  });
  answers.subscribe(draw);
  // Clearing names no key, and a page that comes back by Back has missed the events.
  const reread = () => answers.state.digest && answers.open();
  addEventListener("storage", ({ key }) => (key === null || key === PREFIX + answers.state.digest) && reread());
  addEventListener("pageshow", reread);
  addEventListener("beforeunload", (event) => answers.atRisk && event.preventDefault());
}
