// @ts-check
// The share dialog: the link, its QR code and an iframe for slides.

import { addressOf, afterIntents } from "./core/address.js";
import { make, maybe, onAction, one, ROOT, setText } from "./dom.js";

const LOCAL = "This address works on this computer only. For other devices, serve with --host 0.0.0.0 and open the " +
  "page by this computer’s network address.";

/** @param {string} text */
const advise = (text) => setText(maybe("dialog[open] .advice"), text);

/** Shows `text` in `place`, and copies it.
 * @type {(text: string, place?: HTMLElement) => Promise<void>} */
export async function copy(text, place = one(".share .address")) {
  setText(place, text);
  getSelection()?.selectAllChildren(place);
  // The clipboard API is missing on plain http, as on a classroom laptop.
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  advise(copied || document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy the selected text.");
}

/** @param {import("./core/store.js").Store} store */
export function startSharing(store) {
  const dialog = /** @type {HTMLDialogElement} */ (one("dialog.share"));
  const plainLink = () => addressOf(store.state, "").href; // the audience gets the ordinary page, not the projector's

  onAction("share", async () => {
    await afterIntents(store);
    const code = make("img", {
      src: `${ROOT}qr.svg?link=${encodeURIComponent(plainLink())}`,
      alt: "QR code of this link",
    });
    code.onerror = () => {
      code.remove();
      advise("No QR code could be made: the link is too long for one, or the server is busy.");
    };
    one(".share .code").replaceChildren(code);
    setText(one(".share .address"), plainLink());
    dialog.showModal();
    advise(/^(localhost|127\.|\[::1\])/.test(location.hostname) ? LOCAL : "");
  });
  onAction("copy-link", () => copy(plainLink()));
  onAction("copy-embed", () => {
    copy(
      make("iframe", { src: addressOf(store.state, "embed"), width: 1000, height: 680, title: document.title })
        .outerHTML,
    );
  });
  onAction("close", (button) => button.closest("dialog")?.close());
  store.subscribe(({ current }, before) => {
    if (current && current !== before.current) {
      maybe("a[data-whole-page]")?.setAttribute("href", plainLink().replace(/&?\bcontrols=[^&]*/, ""));
    }
  });
}
