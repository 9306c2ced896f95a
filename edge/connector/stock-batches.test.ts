import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { batchStockReads } from "./stock-batches.ts";

function lanes() {
  const sent = [];
  const read = batchStockReads({
    ask(site, _operation, { ids }) {
      sent.push({ site: site.key, ids, ...Promise.withResolvers() });
      return sent.at(-1).promise;
    },
  });
  return { sent, read: (key, id) => read({ key }, { ids: [id], skus: [] }) };
}

Deno.test("callers who wait share the next request, and never one already sent", async () => {
  const { sent, read } = lanes();
  const answers = ["1", "2", "3", "4", "3"].map((id) => read("a", id));
  read("b", "9");
  assert.deepEqual(sent.map(({ site, ids }) => `${site} ${ids}`), ["a 1", "a 2", "b 9"]);
  sent[0].resolve("first");
  assert.equal(await answers[0], "first");
  assert.deepEqual(sent[3].ids, ["3", "4"]);
  sent[3].resolve("later");
  assert.deepEqual(await Promise.all(answers.slice(2)), ["later", "later", "later"]);

  // A burst that follows a shared request goes as one.
  for (const id of ["5", "6"]) read("a", id);
  while (!sent[4]) await sleep(1);
  assert.deepEqual(sent[4].ids, ["5", "6"]);
});

Deno.test("a failure is not waited out twice", async () => {
  const { sent, read } = lanes();
  const [first, , queued] = ["1", "2", "3"].map((id) => read("a", id));
  sent[0].reject(new Error("down"));
  await Promise.all([assert.rejects(first, /down/), assert.rejects(queued, /down/)]);
  assert.equal(sent.length, 2);
});
