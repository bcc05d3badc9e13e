import assert from "node:assert/strict";
import { test } from "node:test";

import { Attention } from "../../static/js/editor/attention.js";
import { changedRuns } from "../../static/js/editor/letters.js";
import { passageFrom } from "../../static/js/editor/passages.js";
import { Session } from "../../static/js/editor/session.js";
import { forSaving, sameWork, toggledCapital, versionOf } from "../../static/js/editor/units.js";

const unit = (start, target = null, end = start + 1) => ({ start, end, target });

function proposal(start, end, doubt = "") {
  const candidates = ["A", "B"].map((name) => ({ target: `${name}${start}`, probability: 0.5 }));
  return { start, end, candidates, doubt, merge: end - start > 1, model: 1 };
}

function open(fields = {}) {
  const tokens = ["a", "b", "c", "d"];
  const message = {
    ...{ id: 1, tokens, protected: [], state: "draft", language: "" },
    units: tokens.map((_, at) => unit(at)),
    suggestions: [proposal(0, 1), proposal(1, 2, "unsure"), proposal(2, 3), proposal(3, 4)],
    ...fields,
  };
  const edits = [];
  const listener = { edited: (_, before) => edits.push(before), left() {} };
  const session = new Session(passageFrom({ messages: [message] }), listener);
  const look = () => session.message.units.map(({ start }) => session.message.seen.add(start));
  return { session, edits, look };
}

const values = ({ message }) => forSaving(message.units).map((u) => [u.start, u.end, u.target]);

test("whatever is pressed, the units cover the text, and only Enter sweeps", () => {
  let seed = 1;
  const random = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const commands = [
    ...[["merge"], ["takeApart"], ["accept", 1], ["accept", -1], ["pick", 2], ["type", "x  y"]],
    ...[["moveByUnit", 1], ["moveByUnit", -1], ["toggleCapital"], ["keepOriginal"]],
  ];
  for (let round = 0; round < 200; round++) {
    const { session, edits } = open({ suggestions: [proposal(1, 3), proposal(0, 1, "unsure")] });
    const first = versionOf(session.message);
    for (let step = 0; step < 25; step++) {
      const [name, argument] = commands[random(commands.length)];
      session[name](argument);
      const cuts = values(session).flatMap((value) => value.slice(0, 2));
      assert.deepEqual(
        [0, ...cuts, 4].filter((cut, at, all) => at % 2 && cut !== all[at - 1]),
        [],
      );
      assert.equal(session.message.state, "draft");
      assert.ok(session.message.units.every(({ provenance }) => provenance !== "swept"));
    }
    for (const before of edits.toReversed()) session.restore(before);
    assert.ok(sameWork(session.message, first));
  }
});

test("what was never on screen is not confirmed", () => {
  const { session, look } = open();
  session.confirm();
  assert.equal(session.message.state, "draft");
  look();
  session.confirm();
  assert.equal(session.message.state, "finished");
});

test("taking nested merges apart restores each earlier value", () => {
  const { session } = open();
  for (const step of ["B", "merge", "BC", "merge", "takeApart"]) {
    if (step in session) session[step]();
    else session.type(step);
  }
  assert.deepEqual(values(session).slice(1), [
    [1, 3, "BC"],
    [3, 4, null],
  ]);
  session.takeApart();
  assert.deepEqual(values(session).slice(1, 3), [
    [1, 2, "B"],
    [2, 3, null],
  ]);
});

test("a dispute must be settled, and can be settled again the other way", () => {
  const alternatives = [[unit(1, "BC", 3)], [unit(1, "B"), unit(2, "C")]];
  const units = [unit(0, "A"), { ...unit(1, null, 3), alternatives }, unit(3, "D")];
  const { session, look } = open({ units });
  look();
  for (const attempt of ["confirm", "accept", "merge", "confirm"]) session[attempt](1);
  assert.deepEqual([session.message.state, values(session)[1]], ["draft", [1, 3, null]]);
  session.pick(2);
  assert.deepEqual(values(session).slice(1, 3), [
    [1, 2, "B"],
    [2, 3, "C"],
  ]);
  session.pick(1);
  session.confirm();
  assert.equal(session.message.state, "finished");
  assert.deepEqual([values(session)[1], session.unit.provenance], [[1, 3, "BC"], "adopted"]);
});

test("a model's suggestions reach the current message only before any key", () => {
  const { message } = open().session;
  let now = 0;
  const attention = new Attention(() => now);
  attention.rest(message, 0);
  now = 5000;
  assert.deepEqual(
    ["model", "memory"].map((news) => attention.mayChange(message, news)),
    [true, false],
  );
  attention.act();
  assert.deepEqual(
    [message, {}].map((m) => attention.mayChange(m, "model")),
    [false, true],
  );
  now += 3_600_000;
  attention.act();
  assert.equal(message.activeMs, 35_000);
});

test("changed letters keep their combining marks", () => {
  const runs = changedRuns("gu\u0364t ſo", "gu\u0308t so").filter((run) => run.changed);
  assert.deepEqual(
    runs.map((run) => run.text),
    ["u\u0308", "s"],
  );
});

test("the capital toggles back and forth", () => {
  assert.deepEqual(["über", "Über", "'s", "ß", "12"].map(toggledCapital), [
    "Über",
    "über",
    "'S",
    "ß",
    "12",
  ]);
});
