// @ts-check
// What a control is called at the present settings.

/** @import { Control } from "../protocol.d.ts" */

/** Its name, help and options, which may depend on a menu.
 * @type {(control: Control, current: { values: Record<string, string> } | null) =>
 *   Pick<Control, "name" | "help" | "options">} */
export function wordsOf(control, current) {
  const { renaming } = control;
  return renaming && current?.values[renaming.key] === renaming.value ? renaming : control;
}
