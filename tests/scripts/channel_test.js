import { deepStrictEqual as same } from "node:assert";
import { openChannel } from "../../assets/scripts/core/channel.js";
import { Store } from "../../assets/scripts/core/store.js";

Deno.test("one request is in flight, and only its own answer ends it", () => {
  const [store, sent, received, wanted] = [new Store(), [], [], ["first", "second"]];
  globalThis.dash_clientside = { set_props: (_, { data }) => sent.push(data) };
  openChannel(store, "update", () => {
    const receive = (reply) => received.push([wanted.shift(), reply]);
    return wanted.length ? { request: { link: wanted[0] }, receive } : null;
  }, 2000);
  const answer = globalThis.dash_clientside.lab.update;

  store.set({ resting: false });
  store.set({ resting: true });
  answer({ seq: -1, reply: "stale" });
  same([sent.length, received], [1, []]);
  answer({ seq: sent[0].seq, reply: "one" });
  answer({ seq: sent[0].seq, reply: "one again" });
  answer({ seq: sent[1].seq, error: "No." });
  same(received, [["first", "one"], ["second", undefined]]);
  same(store.state.notices["error-update"].text, "No.");
});
