// @ts-check
// The page after a lesson's last step: the student's answers, and their sheet.

import { copyFrom } from "../clipboard.js";
import { pictureAddress, pictureInStep } from "../core/address.js";
import { numberIn } from "../core/answers.js";
import { all, counted, one, save, setText, singleButton, textBox } from "../dom.js";
import { LONGEST, sheetName, sheetText } from "./sheet.js";
import { answers, PROBLEMS } from "./store.js";

/** @import { ListedQuestion, ShownStep } from "../protocol.d.ts" */
/** @import { Answer } from "./store.js" */

/** Brings `place` to life, and returns what draws it.
 * @type {(store: import("../core/store.js").Store, step: ShownStep, place: HTMLElement) => () => void} */
export function buildFinish(store, step, place) {
  const drawSaving = buildSaving(step, one(".hand-in", place));
  buildClearing(one(".clearing", place), () => store.set({ marks: {} }));
  const items = all(".answers > li", place);
  return () => {
    const { given, problem } = answers.state;
    step.listed.forEach((question, k) => drawAnswer(items[k], question, given[k], step.addresses[question.step - 1]));
    const count = step.listed.filter((_, k) => given[k]).length;
    setText(one(".count", place), `You have answered ${count} of ${counted(items.length, "question")}.`);
    setText(one(".storage", place), PROBLEMS[problem].replace(" at Finish", ""));
    drawSaving();
  };
}

/** @type {(item: HTMLElement, question: ListedQuestion, answer: Answer | undefined, address: string) => void} */
function drawAnswer(item, { kind }, answer, address) {
  item.classList.toggle("unanswered", !answer);
  all(".chosen", item).forEach((choice, k) => (choice.hidden = answer?.choice !== k + 1));
  setText(one(".typed", item), answer ? answer.text : "Not answered");
  one(".unreadable", item).hidden = !(kind === "number" && answer && Number.isNaN(numberIn(answer.text)));
  const picture = one(".picture", item);
  picture.hidden = !answer?.picture;
  if (answer?.picture) picture.setAttribute("href", pictureInStep(answer.picture, address));
}

/** @type {(step: ShownStep, place: HTMLElement) => () => void} */
function buildSaving({ lesson, digest, listed }, place) {
  const box = Object.assign(textBox(), { maxLength: LONGEST.name, required: true });
  const [outcome, listing] = [one(".outcome", place), one("pre", place)];
  let said = "";

  /** @param {(sheet: string, filename: string) => string | Promise<string>} deliver says how it went */
  async function handOver(deliver) {
    answers.open(); // another tab may have answered meanwhile
    const { given } = answers.state;
    const name = answers.state.name.trim();
    box.ariaInvalid = name ? null : "true";
    if (!name) {
      box.focus();
      return draw();
    }
    const whole = listed.map((_, k) => {
      const answer = given[k];
      return answer && { ...answer, picture: answer.picture && pictureAddress(answer.picture) };
    });
    said = await deliver(
      sheetText({ lesson, digest, name, saved: new Date() }, listed, whole),
      sheetName(lesson, name),
    );
    answers.noteSaved();
  }

  /** A sandbox drops a download without a word, so the page cannot promise it.
   * @type {(sheet: string, filename: string) => string} */
  function download(sheet, filename) {
    save(new Blob([sheet], { type: "text/plain;charset=utf-8" }), filename);
    return `Hand in “${filename}” from your downloads. If it is not there, use Copy as text.`;
  }

  /** @param {string} sheet */
  async function copy(sheet) {
    Object.assign(listing, { textContent: sheet, hidden: false });
    return `${await copyFrom(listing)} Paste it into a plain text file, and hand that in.`;
  }

  function draw() {
    const { name, sheet } = answers.state;
    if (box.value !== name) box.value = name;
    if (name.trim()) box.ariaInvalid = null;
    if (sheet !== "current") [said, listing.hidden, listing.textContent] = ["", true, ""];
    const standing = {
      never: "Nothing is sent anywhere: save the sheet, and hand it in as your lecturer asks.",
      current: said || "You have saved a sheet with these answers.",
      outdated: "You have made changes since you saved your sheet. Save it again.",
    };
    outcome.role = box.ariaInvalid || sheet === "outdated" ? "alert" : "status";
    setText(
      outcome,
      box.ariaInvalid ? "Please type your name first, so that the sheet can be marked." : standing[sheet],
    );
  }

  box.oninput = () => answers.sign(box.value);
  box.onkeydown = ({ key, isComposing }) => void (key === "Enter" && !isComposing && handOver(download));
  one("label", place).append(box);
  one("label", place).after(
    singleButton("Save answer sheet", () => handOver(download), "button.primary"),
    singleButton("Copy as text", () => handOver(copy)),
  );
  return draw;
}

/** It asks on the page, since a sandboxed frame may not open the browser's own dialog.
 * @type {(place: HTMLElement, cleared: () => void) => void} */
function buildClearing(place, cleared) {
  const start = singleButton("Clear my answers…", () => {
    const keep = singleButton("Keep them", offer);
    const clear = singleButton("Clear them", () => [answers.clear(), cleared(), offer()]);
    place.replaceChildren("Remove your name and all your answers to this lesson from this browser?", keep, clear);
    keep.focus();
  });
  const offered = [start, ...place.childNodes];
  function offer() {
    place.replaceChildren(...offered);
    start.focus();
  }
  place.prepend(start);
}
