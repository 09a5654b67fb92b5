// Saving a plot as an image, and fetching the view's exports.

import { ROOT, all, notice, onAction, one, save, sleep } from "./dom.js";
import { on, session } from "./session.js";

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function settingsInLines() {
  const lines = [""];
  for (const [key, text] of new URLSearchParams(session.state.ownLink)) {
    const name = one(`[data-param="${key}"] .symbol`)?.textContent.replace("±", "") || key;
    const value = text.replace("inf", "∞").replace(/(\.\d*?[1-9]\d{3})\d+/g, "$1…").replaceAll(",", ", ");
    if (lines.at(-1).length + value.length > 110) lines.push("");
    lines.push(`${lines.pop()}${name} = ${value.slice(0, 120)};  `);
  }
  return lines.map((line) => line.replace(/; *$/, ""));
}

onAction("image", (button) => {
  const panel = button.closest(".panel");
  const { data, layout } = one(".plot", panel);
  if (!data) return;
  const subtitle = [...settingsInLines(), one(".status", panel)?.textContent].filter(Boolean).map(escaped);
  // The page's key is HTML, so the image gets Plotly's own legend.
  const whole = {
    ...layout,
    showlegend: true,
    legend: { orientation: "h", y: -0.16, yanchor: "top" },
    title: { text: escaped(one(".title", panel).textContent), subtitle: { text: subtitle.join("<br>") }, y: 0.95 },
    margin: { ...layout.margin, t: 85 + 20 * subtitle.length, r: 40 },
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
