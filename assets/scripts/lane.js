// One request in flight at a time, sent again until the server answers it.

import { ROOT, notice, onCallback, setProps, sleep } from "./dom.js";

const FIRST_LOOK = 2000; // milliseconds without a reply before we ask if the server is there
const GONE = "The server is not answering. Your settings are kept, and this page keeps trying.";
const BUSY = "The server is busy, so slow work is waiting its turn. Trying again…";

async function serverAnswers() {
  const options = { cache: "no-store", signal: AbortSignal.timeout(5000) };
  return fetch(`${ROOT}healthz`, options).then((reply) => reply.ok, () => false);
}

export class Lane {
  #seq = 0;
  #sent = null;
  #timer;
  #refusals = 0;

  // `next()` says what to ask now, or null; it may be called again for a retry.
  // `receive(reply, ticket)` gets each answer, with the ticket that `next` gave.
  constructor(name, next, receive, patience = 2000) {
    Object.assign(this, { name, next, receive, patience });
    onCallback(`${name}Reply`, (reply) => this.#answered(reply));
  }

  get idle() {
    return this.#sent === null;
  }

  pump() {
    if (this.idle) this.#send(this.patience);
  }

  #send(patience) {
    this.#sent = this.next();
    if (this.idle) return notice(`busy-${this.name}`, "");
    const seq = ++this.#seq;
    setProps(`${this.name}-request`, { data: { ...this.#sent.request, seq } });
    this.#timer = setTimeout(() => this.#watch(seq, patience), FIRST_LOOK);
  }

  // Dash tells no one of a failed request. A server that is up but slow gets twice as long.
  async #watch(seq, patience) {
    const waiting = () => seq === this.#seq && !this.idle;
    const deadline = Date.now() + patience - FIRST_LOOK;
    let wasGone = false;
    while (waiting()) {
      const up = await serverAnswers();
      if (!waiting()) return;
      notice("gone", up ? "" : GONE);
      if (up && (wasGone || Date.now() >= deadline)) return this.#send(wasGone ? this.patience : 2 * patience);
      wasGone = !up;
      await sleep(up ? FIRST_LOOK : 1000);
    }
  }

  #answered(reply) {
    if (this.idle || reply?.seq !== this.#seq) return;
    clearTimeout(this.#timer);
    notice("gone", "");
    this.#refusals = reply.busy ? this.#refusals + 1 : 0;
    notice(`busy-${this.name}`, this.#refusals > 1 ? BUSY : "", "status");
    if (reply.busy) {
      // Random waits keep a lecture hall from coming back all at once.
      const wait = Math.min(150 * 2 ** this.#refusals, 3000) * (0.5 + Math.random());
      this.#seq++;
      this.#timer = setTimeout(() => this.#send(this.patience), wait);
      return;
    }
    notice(`error-${this.name}`, reply.error);
    const ticket = this.#sent;
    this.#sent = null;
    this.receive(reply, ticket);
    this.pump();
  }
}
