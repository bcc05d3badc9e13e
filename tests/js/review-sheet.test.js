import assert from "node:assert/strict";
import { test } from "node:test";
import { commandOf } from "../../static/js/words/keys.js";
import { Sheet } from "../../static/js/words/sheet.js";

function sheetOf(...suggestions) {
  const served = suggestions.map((suggested, token) => ({
    line: { message: 7, token, match: "di" },
    base_revision: null,
    suggested,
    merge: suggested === "merged",
  }));
  const sheet = new Sheet(served);
  for (const line of sheet.lines) line.seen = true;
  return sheet;
}

const targets = (sheet) => sheet.decisions().map(({ token, target }) => `${token}:${target}`);

test("the largest group comes first, with the cursor on its first line", () => {
  const sheet = sheetOf("die", "dich", "dich");
  assert.equal(sheet.groups[0].suggested, "dich");
  assert.equal(sheet.row.line.token, 1);
});

test("a group's value spares its unticked lines", () => {
  const sheet = sheetOf("die", "die", "die");
  sheet.toggle();
  sheet.move(-5);
  sheet.set(() => "dich");
  assert.deepEqual(targets(sheet), ["1:dich", "2:dich"]);
});

test("a proposed merge is not ticked until it gets a value", () => {
  const sheet = sheetOf("merged");
  assert.deepEqual(targets(sheet), []);
  sheet.set(() => "");
  assert.deepEqual(targets(sheet), ["0:"]);
});

test("a line that was never on screen is not decided, and continues from the new revision", () => {
  const sheet = sheetOf("die", "die");
  sheet.lines[1].seen = false;
  assert.deepEqual(targets(sheet), ["0:die"]);
  const [left, ...others] = sheet.rest({ 7: 42 }).lines;
  assert.deepEqual([left.line.token, left.base_revision, others], [1, 42, []]);
});

test("held keys, composition and typing run no command", () => {
  assert.equal(commandOf({ key: "Enter" }, false), "decide");
  assert.equal(commandOf({ key: "Enter", repeat: true }, false), "");
  assert.equal(commandOf({ key: "Enter", isComposing: true }, false), undefined);
  assert.equal(commandOf({ key: "1" }, true), undefined);
  assert.equal(commandOf({ key: " " }, true), undefined);
});
