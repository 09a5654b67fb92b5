// @ts-check
// Calls one of the server's Dash callbacks at its `api_endpoint`. Dash's renderer would tell no one of a failure, and
// would freeze a drag by dropping each reply that a newer request has superseded.

/** @import { Channels } from "../protocol.d.ts" */
/**
 * @template {keyof Channels} Name
 * @typedef {object} Answer
 * @property {Channels[Name]["reply"]} [reply]
 * @property {string} [error]
 * @property {boolean} [busy] the server had no room for this request
 * @property {boolean} [overloaded] it asks for fewer
 * @property {boolean} [lost] nothing came back from it
 */

const TOO_LARGE = "That is more data than this site’s host lets through. Try a smaller file.";

/** @type {(path: string, options: RequestInit) => Promise<Response>} */
const fetchOwn = (path, options) => fetch(`${globalThis.document?.documentElement.dataset.root}${path}`, options);

export const serverAnswers = () =>
  fetchOwn("healthz", { cache: "no-store", signal: AbortSignal.timeout(5000) }).then(({ ok }) => ok, () => false);

/** Our own refusals are plain text. Anything else is a proxy's page, and is never shown.
 * @type {(response: Response) => Promise<{ busy?: boolean, error?: string, lost?: boolean }>} */
export async function refusal(response) {
  const { status, headers } = response;
  const ours = headers.get("Content-Type")?.startsWith("text/plain") && ![408, 502, 504].includes(status);
  if (status === 429 || (status === 503 && ours)) return { busy: true };
  if (ours) return { error: (await response.text()).trim() };
  return status === 413 ? { error: TOO_LARGE } : { lost: true };
}

/**
 * @template {keyof Channels} Name
 * @param {Name} name
 * @param {Channels[Name]["request"]} request
 * @param {AbortSignal} signal
 * @returns {Promise<Answer<Name>>}
 */
export async function call(name, request, signal) {
  const body = JSON.stringify(request);
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetchOwn(`api/${name}`, { method: "POST", headers, body, signal });
    return response.ok ? await response.json() : await refusal(response);
  } catch {
    return { lost: true }; // no connection, or a Wi-Fi's sign-in page in place of the reply
  }
}
