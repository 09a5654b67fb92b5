// @ts-check
// The dialog with a lesson's link, and its QR code if the link is short enough for one.

import { button, make, ROOT } from "../../../assets/scripts/dom.js";
import { copy } from "../../../assets/scripts/share.js";

const MOST_IN_CODE = 2000; // the server's limit
const LOCAL = "This address works on this computer only. For a class, open this page by the computer’s network address";
/** How to get the same lesson in other forms. */
const OTHER_FORMS = { file: "download the file", page: "save the lesson as an interactive page" };

/** @type {(link: string, getFile: string) => HTMLElement} */
function codeFor(link, getFile) {
  if (link.length > MOST_IN_CODE) {
    return make(
      "p",
      {},
      `This link has ${link.length.toLocaleString("en")} characters, and a QR code here holds ` +
        `${MOST_IN_CODE.toLocaleString("en")}. Put the link on a course page. For a short link with a QR code, ` +
        `${getFile} and ask whoever runs this site to put it in the lessons’ folder (--lessons).`,
    );
  }
  const code = make("img", { src: `${ROOT}qr.svg?link=${encodeURIComponent(link)}`, alt: "QR code of this link" });
  code.onerror = () => code.replaceWith(make("p", {}, "The server could not make a QR code just now. Try again."));
  return code;
}

/** @type {(link: string, note?: string, forms?: typeof OTHER_FORMS) => void} */
export function showLink(link, note = "", forms = OTHER_FORMS) {
  const address = make("p.address", { tabindex: 0 }, link);
  const dialog = /** @type {HTMLDialogElement} */ (make(
    "dialog.lesson-link",
    { "aria-label": "Share this lesson" },
    make("h2", {}, "Share this lesson"),
    note && make("p.note", {}, note),
    codeFor(link, forms.file),
    make("p", {}, "The whole lesson is in this link, so a change to the lesson needs a new link."),
    /^(localhost|127\.|\[::1\])/.test(location.hostname) ? make("p", {}, `${LOCAL}, or ${forms.page}.`) : "",
    address,
    make("p.advice", { role: "status" }),
    make(
      "div.presets",
      {},
      Object.assign(button("Copy link", () => copy(link, address), "button.primary"), { autofocus: true }),
      button("Close", () => dialog.close()),
    ),
  ));
  dialog.onclose = () => dialog.remove();
  document.body.appendChild(dialog).showModal();
}
