import { deepStrictEqual as same } from "node:assert";
import { fetchFile } from "../../assets/scripts/files.js";

const unfinished = (fraction_done) => Response.json({ fraction_done }, { status: 202 });

Deno.test("a long export shows progress that never goes back, and then gives its file", async () => {
  const [replies, said] = [[unfinished(0.25), unfinished(0.1), unfinished(1), new Response("x,y")], []];
  globalThis.fetch = (_, { headers }) => Promise.resolve(headers.Prefer === "respond-async" && replies.shift());
  const { content } = await fetchFile("/export/a.csv", "a.csv", (words) => said.push(words));
  same(said, ["Preparing a.csv… 25%", "Preparing a.csv… 25%", "Preparing a.csv… 99%"]);
  same(await content.text(), "x,y");
});

Deno.test("a refusal on the way ends it with the server's words", async () => {
  const replies = [unfinished(0.5), new Response("Too large.\n", { status: 400 })];
  globalThis.fetch = () => Promise.resolve(replies.shift());
  same(await fetchFile("/export/a.html", "a.html", () => {}), { cause: "Too large." });
});
