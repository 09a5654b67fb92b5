// The share dialog: the link, its QR code and an iframe for slides.

import { withMode } from "./address.js";
import { ROOT, make, onAction, one, setText } from "./dom.js";
import { on } from "./session.js";

// The audience gets the ordinary page, not the projector's.
function plainLink() {
  const link = withMode("");
  link.searchParams.delete("mode");
  return link.href.replaceAll("%2C", ",");
}

const advise = (text) => setText(one(".share .advice"), text);

onAction("share", () => {
  const link = plainLink();
  const code = make("img", { src: `${ROOT}qr.svg?link=${encodeURIComponent(link)}`, alt: "QR code of this link" });
  code.addEventListener("error", () => {
    code.remove();
    advise("No QR code could be made: the link is too long for one, or the server is busy.");
  });
  one(".share .code").replaceChildren(code);
  setText(one(".share .address"), link);
  const local = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  advise(local ? "This address works on this computer only. For other devices, serve with --host 0.0.0.0 and open the page by this computer’s network address." : "");
  one("dialog.share").showModal();
});

async function copy(text) {
  const address = one(".share .address");
  setText(address, text);
  getSelection().selectAllChildren(address);
  // The clipboard API is missing on plain http, as on a classroom laptop.
  const copied = await (navigator.clipboard?.writeText(text).then(() => true, () => false));
  advise(copied || document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy the selected text.");
}

onAction("copy-link", () => copy(plainLink()));
onAction("copy-embed", () => {
  const frame = make("iframe", { src: withMode("embed"), width: 1000, height: 680, title: document.title });
  copy(frame.outerHTML);
});
onAction("close-share", () => one("dialog.share").close());

on("state", () => one("a[data-whole-page]")?.setAttribute("href", plainLink()));
