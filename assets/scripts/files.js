// @ts-check
// Fetches a file that the server has to compute, and says how far it is.

import { sleep } from "./core/channel.js";
import { refusal } from "./core/requests.js";

const MOST_REFUSALS = 30;

/** A plain download would fail without a word when the server is busy. Without `content`, `cause` says why.
 * @param {string} address
 * @param {string} name the file's, for the words that `report` gets
 * @param {(words: string, fractionDone: number) => void} report
 * @param {RequestInit} [options]
 * @returns {Promise<{ content?: Blob, cause?: string }>}
 */
export async function fetchFile(address, name, report, options) {
  let [refusals, done] = [0, 0];
  try {
    while (refusals < MOST_REFUSALS) {
      const reply = await fetch(address, { ...options, headers: { Prefer: "respond-async" } });
      if (reply.status === 202) {
        done = Math.max(done, (await reply.json()).fraction_done); // another worker may be further behind
        report(`Preparing ${name}… ${Math.min(Math.floor(100 * done), 99)}%`, done);
        await sleep(300);
        continue;
      }
      if (reply.ok) return { content: await reply.blob() };
      const { busy, error } = await refusal(reply);
      if (!busy) return { cause: error ?? `The server is not answering (status ${reply.status}).` };
      refusals++;
      report(`The server is busy; ${name} is waiting its turn…`, done);
      await sleep(1000 + 1000 * Math.random());
    }
    return { cause: "The server is still busy. Please try again later." };
  } catch {
    return { cause: "The server is not answering." };
  }
}

/** A saved page's size, and its note on the sliders that were coarsened to fit.
 * @param {Blob} page */
export async function describePage(page) {
  const head = await page.slice(0, 4096).text();
  const coarsened = head.match(/<meta name="coarsened" content="([^"]*)"/)?.[1] ?? "";
  return { size: `${(page.size / 1e6).toFixed(1)} MB`, coarsened };
}
