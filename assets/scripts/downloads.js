// Saving a plot as an image, and fetching the view's exports.

import { ROOT, all, notice, onAction, one, save, sleep } from "./dom.js";
import { on, session } from "./session.js";

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

onAction("image", (button) => {
  const panel = button.closest(".panel");
  const { data, layout } = one(".plot", panel);
  if (!data) return;
  const settings = decodeURIComponent(session.state.ownLink).replaceAll("&", ", ").slice(0, 150);
  const subtitle = [settings, one(".status", panel)?.textContent].filter(Boolean).map(escaped).join("<br>");
  // The page's key is HTML, so the image gets Plotly's own legend.
  const whole = {
    ...layout,
    showlegend: true,
    legend: { orientation: "h", y: -0.16, yanchor: "top" },
    title: { text: escaped(one(".title", panel).textContent), subtitle: { text: subtitle }, y: 0.95 },
    margin: { ...layout.margin, t: 100, r: 40 },
  };
  const { format } = button.dataset;
  const filename = `${session.view.name}-${panel.dataset.panel}`;
  const size = { width: 1000, height: 700, scale: format === "png" ? 2 : 1 };
  Plotly.downloadImage({ data, layout: whole }, { format, filename, ...size });
});

on("state", () => {
  for (const link of all("a[data-export]")) {
    link.href = `${ROOT}export/${session.view.name}.${link.dataset.export}?${session.state.link}`;
  }
});

// A plain download would fail without a word when the server is busy.
async function download(link) {
  const filename = link.pathname.split("/").at(-1);
  const address = link.href;
  notice("export", `Preparing ${filename}…`, "status");
  let reply;
  for (let attempt = 0; attempt < 30; attempt++) {
    reply = await fetch(address).catch(() => null);
    if (reply?.status !== 503) break;
    notice("export", `The server is busy; ${filename} is waiting its turn…`, "status");
    await sleep(1000 + 1000 * Math.random());
  }
  notice("export", "");
  if (reply?.ok) return save(await reply.blob(), filename);
  notice("export", `${filename} could not be made. ${reply ? await reply.text() : "The server is not answering."}`);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-export]");
  if (!event.target.closest(".menu summary")) one("details.menu[open]")?.removeAttribute("open");
  if (!link) return;
  event.preventDefault();
  download(link);
});

on("leave", () => notice("export", ""));
