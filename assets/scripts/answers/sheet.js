// @ts-check
// Writes version 1 of the answer sheet, which docs/homework.md describes. Nothing here touches the page.

/** @import { ListedQuestion } from "../protocol.d.ts" */
/** @import { Answer } from "./store.js" */
/** @typedef {{ lesson: string, digest: string, name: string, saved: Date }} Heading */

export const LONGEST = { name: 120, number: 40, text: 4000 };

// Control characters, and those that would break or reverse a line for the person who reads it.
const UNSEEN = /[\p{Cc}\u2028-\u202e\u2066-\u2069\ufeff]/gu;
const MOST_BYTES = 100; // for each part of a file's name, of which most systems allow 255

/** @param {string} character */
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** A TOML string. Half of a surrogate pair is no character in TOML or UTF-8, so it becomes U+FFFD.
 * @param {string} text */
export function tomlString(text) {
  const plain = text.replace(/\p{Cs}/gu, "\ufffd").replaceAll("\\", "\\\\")
    .replace(UNSEEN, (one) => (one === "\n" ? one : escaped(one)));
  if (!plain.includes("\n")) return `"${plain.replaceAll('"', '\\"')}"`;
  return `"""\n${plain.replace(/"(?="|$)/g, '\\"')}"""`;
}

/** @type {(keys: Record<string, string | number | undefined>) => string[]} */
const lines = (keys) =>
  Object.entries(keys).flatMap(([key, value]) =>
    value === undefined ? [] : `${key} = ${typeof value === "string" ? tomlString(value) : value}`
  );

/** `answers` go with `questions` by their order.
 * @type {(heading: Heading, questions: ListedQuestion[], answers: (Answer | undefined)[]) => string} */
export function sheetText({ lesson, digest, name, saved }, questions, answers) {
  const entries = questions.flatMap(({ step, asks, choices }, index) => {
    const { text = "", choice, picture = "" } = answers[index] ?? {};
    const answer = choice ? choices[choice - 1] ?? "" : text;
    return ["", "[[answer]]", ...lines({ step, question: asks, answer, choice, picture })];
  });
  return [
    "# Ensemble Lab answer sheet. Hand this file in as it is.",
    ...lines({ sheet: 1, lesson, digest, name, saved: saved.toISOString().replace(/\.\d+/, "") }),
    ...entries,
    "",
  ].join("\n");
}

/** @param {string} text */
function forFileName(text) {
  const characters = [...text.replace(/[\p{C}<>:"/\\|?*]/gu, " ").replace(/\s+/g, " ")];
  while (new TextEncoder().encode(characters.join("")).length > MOST_BYTES) characters.pop();
  return characters.join("").replace(/^[ .]+|[ .]+$/g, "");
}

/** @type {(lesson: string, name: string) => string} */
export const sheetName = (lesson, name) => `${forFileName(lesson) || "Lesson"} - ${forFileName(name) || "answers"}.txt`;
