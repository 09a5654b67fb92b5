import { ok } from "node:assert";
import { untilNextWrite, withWrite } from "../../assets/scripts/core/pacing.js";

Deno.test("however fast the moves come, no 30 s hold 100 writes, and a lone one never waits", () => {
  for (const gap of [10, 33, 200, 400]) {
    let [recent, all] = [[], []];
    for (let now = 0; now < 120000; now += gap) {
      if (!untilNextWrite(recent, now)) [recent, all] = [withWrite(recent, now), [...all, now]];
    }
    ok(all.length > 100 && all.every((time, k) => k < 95 || time - all[k - 95] > 30000));
    ok(!untilNextWrite(recent, 121000));
  }
});
