import assert from "node:assert/strict";
import { test } from "node:test";

import { Outbox } from "../../static/js/outbox/outbox.js";

const settled = () => new Promise(setImmediate);
const failure = (status) => Object.assign(new Error("no"), { status });

function setUp(context, answer, kept = new Map()) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const store = {
    all: async () => [...kept.values()].reverse(),
    put: async (entry) => kept.set(entry.id, entry),
    remove: async (id) => kept.delete(id),
  };
  const acknowledged = [];
  const listener = {
    acknowledged: ({ id }) => acknowledged.push(id),
    changed() {},
    async idle() {},
  };
  const outbox = new Outbox(store, async (entry) => answer(entry), listener);
  const add = (...ids) => ids.map((id) => outbox.add({ id, chain: id[0] }));
  return { outbox, store, kept, acknowledged, add };
}

test("entries stay stored through an outage, and then arrive in order", async (context) => {
  let attempts = 0;
  let down = true;
  const { outbox, kept, acknowledged, add } = setUp(context, () => {
    attempts++;
    if (down) throw new TypeError("offline");
  });
  add("a1", "b1", "a2");
  for (let second = 0; second < 60; second++) {
    await settled();
    context.mock.timers.tick(1000);
  }
  await settled();
  assert.deepEqual([outbox.status, kept.size, attempts < 25], ["offline", 3, true]);
  down = false;
  context.mock.timers.tick(4000);
  await settled();
  assert.deepEqual([outbox.status, kept.size, acknowledged], ["saved", 0, ["a1", "b1", "a2"]]);
});

for (const [status, expected] of [
  [409, "parked"],
  [400, "parked"],
  [500, "offline"],
]) {
  test(`a ${status} holds up only its own message`, async (context) => {
    const { outbox, kept, acknowledged, add } = setUp(context, ({ id }) => {
      if (id === "a1") throw failure(status);
    });
    add("a1", "a2", "b1");
    await settled();
    assert.deepEqual([outbox.status, [...kept.keys()]], [expected, ["a1", "a2"]]);
    assert.deepEqual(acknowledged, ["b1"]);
  });
}

test("a new page sends what an earlier one left, oldest first", async (context) => {
  const left = new Map(
    [1, 2].map((order) => [`a${order}`, { id: `a${order}`, chain: "a", order }]),
  );
  const { outbox, acknowledged } = setUp(context, () => {}, left);
  await outbox.open();
  await settled();
  assert.deepEqual(acknowledged, ["a1", "a2"]);
});

test("a browser that stores nothing still saves, and knows it", async (context) => {
  const { outbox, store, acknowledged, add } = setUp(context, () => {});
  store.all = store.put = () => Promise.reject(new Error("private mode"));
  await outbox.open();
  add("a1");
  await settled();
  assert.deepEqual([outbox.durable, acknowledged], [false, ["a1"]]);
});
