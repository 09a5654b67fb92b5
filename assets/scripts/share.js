// @ts-check
// The share dialog: the link, its QR code and an iframe for slides.

import { copyFrom } from "./clipboard.js";
import { sharedAddress } from "./core/address.js";
import { afterIntents } from "./core/intents.js";
import { without } from "./core/steps.js";
import { all, make, maybe, onAction, one, ROOT, setText } from "./dom.js";

const LOCAL = "This address works on this computer only. For a class, open this page by the computer’s " +
  "network address. Whoever starts the server allows that with --host 0.0.0.0.";

// The page's modules need their origin. The rest is for “Open in Ensemble Lab”, and for saving a plot.
const SANDBOX = "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox allow-downloads";

/** @param {string} text */
const advise = (text) => setText(maybe("dialog[open] .advice"), text);

/** Shows `text` in `place`, and copies it.
 * @type {(text: string, place?: HTMLElement) => Promise<void>} */
export async function copy(text, place = one(".share .address")) {
  setText(place, text);
  advise(await copyFrom(place));
}

/** What an embed shows: all of the view or one plot, with or without the words above it. */
function embedChoices() {
  const plots = document.createElement("select");
  const plotField = make("label", {}, "Show ", plots);
  const boxes = ["heading", "sentence"].map((value) =>
    Object.assign(document.createElement("input"), { type: "checkbox", value })
  );
  const element = Object.assign(document.createElement("details"), { className: "embed-choices" });
  element.append(
    make("summary", {}, "What to embed"),
    make("div", {}, plotField, ...boxes.map((box) => make("label", {}, box, ` Hide the ${box.value}`))),
  );
  return {
    element,
    /** @param {import("./core/store.js").State} state */
    offer({ page, current }) {
      const each = all("[data-panel]").map((panel) =>
        new Option(one(".title", panel).textContent, panel.dataset.panel)
      );
      element.open = false;
      plots.replaceChildren(new Option("The whole view", ""), ...each);
      plots.value = current?.values.panel ?? "";
      plotField.hidden = !each.length || Boolean(page?.lesson); // each step chooses its own
      boxes.forEach((box) => (box.checked = current?.values.hide.includes(box.value) ?? false));
    },
    /** @param {URL} address */
    appliedTo(address) {
      const hide = boxes.filter((box) => box.checked).map((box) => box.value).join(",");
      const chosen = ["mode=embed", plots.value && `panel=${plots.value}`, hide && `hide=${hide}`];
      address.search = [without(address.search.slice(1), ["panel"]), ...chosen].filter(Boolean).join("&");
      return address;
    },
  };
}

/** @param {import("./core/store.js").Store} store */
export function startSharing(store) {
  const dialog = /** @type {HTMLDialogElement} */ (one("dialog.share"));
  const plainLink = () => sharedAddress(store.state).href;
  const choices = embedChoices();
  dialog.append(choices.element);

  function embedCode() {
    const src = choices.appliedTo(sharedAddress(store.state));
    const frame = make("iframe", { src, width: 1000, height: 680, title: document.title, sandbox: SANDBOX });
    frame.removeAttribute("class");
    return frame.outerHTML;
  }
  choices.element.ontoggle = choices.element.onchange = () => {
    setText(one(".share .address"), choices.element.open ? embedCode() : plainLink());
  };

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
    choices.offer(store.state);
    dialog.showModal();
    advise(/^(localhost|127\.|\[::1\])/.test(location.hostname) ? LOCAL : "");
  });
  onAction("copy-link", () => copy(plainLink()));
  onAction("copy-embed", () => copy(embedCode()));
  onAction("close", (button) => button.closest("dialog")?.close());
}
