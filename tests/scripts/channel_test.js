import { deepStrictEqual as same } from "node:assert";
import { openChannel, sleep } from "../../assets/scripts/core/channel.js";
import { Store } from "../../assets/scripts/core/store.js";

/** A channel that asks for each of `wanted` in turn, and a server that waits to be told what to answer. */
function connected(wanted) {
  const [store, sent, received] = [new Store(), [], []];
  globalThis.fetch = (_, { body }) =>
    new Promise((resolve) => sent.push({ link: JSON.parse(body).link, time: Date.now(), resolve }));
  openChannel(store, "update", () => {
    const receive = (reply) => received.push([wanted.shift(), reply]);
    return wanted.length ? { request: { link: wanted[0] }, receive } : null;
  }, 2000);
  store.set({});
  async function answer(number, data) {
    while (!sent[number]) await sleep(5);
    sent[number].resolve(data instanceof Response ? data : Response.json(data));
    await sleep(20);
  }
  return { store, sent, received, answer };
}

Deno.test("one request is in flight, and an error ends it too", async () => {
  const { store, sent, received, answer } = connected(["first", "second"]);
  store.set({ resting: false });
  same([sent.length, received], [1, []]);
  await answer(0, { reply: "one" });
  await answer(1, { error: "No." });
  same(received, [["first", "one"], ["second", undefined]]);
  same(store.state.notices["error-update"].text, "No.");
});

Deno.test("a request that was refused or lost is sent again, as it is by then", async () => {
  const wanted = ["first"];
  const { sent, received, answer } = connected(wanted);
  await answer(0, { busy: true });
  wanted[0] = "newer";
  await answer(1, new Response("<h1>Bad gateway</h1>", { status: 502, headers: { "Content-Type": "text/html" } }));
  await answer(2, { reply: "one" });
  same([sent.map(({ link }) => link), received], [["first", "newer", "newer"], [["newer", "one"]]]);
});

Deno.test("an overloaded server gets a rest between requests", async () => {
  const { sent, answer } = connected(["first", "second"]);
  await answer(0, { reply: "one", overloaded: true });
  await answer(1, { reply: "two" });
  same(sent[1].time - sent[0].time >= 190, true);
});
