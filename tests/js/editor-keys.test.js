import assert from "node:assert/strict";
import { test } from "node:test";

import { COMMANDS, TYPING_COMMANDS } from "../../static/js/editor/commands.js";
import { KEYS, KeyReader } from "../../static/js/editor/keys.js";

function read(strokes, typing = false) {
  const reader = new KeyReader();
  return strokes.map((key) => reader.read(key.key ? key : { key }, typing)).at(-1);
}

test("every command in the table exists", () => {
  const named = KEYS.flatMap((key) =>
    [key.onUnit, key.whileTyping].flatMap((c) => Object.values(c ?? {})),
  );
  assert.deepEqual(
    named.filter((name) => !(name in COMMANDS || name in TYPING_COMMANDS)),
    [],
  );
});

for (const [name, strokes, command, typing] of [
  ["+ is Shift+1 on a Swiss keyboard", ["Shift", { key: "+", shiftKey: true }], "merge"],
  ["a digit is text while typing", ["2"], undefined, true],
  ["AltGr makes text", [{ key: "z", ctrlKey: true, altKey: true }], undefined],
  ["the key after a dead key makes text", ["Dead", " "], undefined],
  ["Enter belongs to a composition", [{ key: "Enter", isComposing: true }], undefined, true],
  ["a held Enter is swallowed", [{ key: "Enter", repeat: true }], ""],
  ["a held arrow moves on", [{ key: "ArrowLeft", repeat: true }], "left"],
  ["Cmd is Ctrl", [{ key: "Z", metaKey: true, shiftKey: true }], "redo"],
  ["a dot and its letter", [".", "Shift", "X"], "exclude"],
  ["a dot and another letter are typed", [".", "q"], "typeDot"],
  ["Esc takes the dot back", [".", "Escape", "x"], undefined],
]) {
  test(name, () => assert.equal(read(strokes, typing), command));
}
