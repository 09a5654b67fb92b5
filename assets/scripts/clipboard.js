// @ts-check
// Copies text that is on the page.

/** Selects the text of `place`, copies it, and says how that went.
 * @type {(place: HTMLElement) => Promise<string>} */
export async function copyFrom(place) {
  getSelection()?.selectAllChildren(place);
  // The clipboard API is missing on plain http, as on a classroom laptop, and refused in a sandboxed frame.
  const clipboard = globalThis.origin === "null" ? undefined : navigator.clipboard;
  const copied = await clipboard?.writeText(place.textContent).then(() => true, () => false);
  return copied || document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy the selected text.";
}
