/** The keys of review by word: this one table drives the handler and the panel's list. */

/** @type {{label: string, does: string, commands: Record<string, string>}[]} */
export const KEYS = [
  { label: "↑ ↓", does: "Line, or whole group", commands: { ArrowUp: "up", ArrowDown: "down" } },
  { label: "Space", does: "Untick or tick", commands: { " ": "toggle" } },
  {
    label: "1–9",
    does: "Take that reading",
    commands: Object.fromEntries([..."123456789"].map((digit) => [digit, "pick"])),
  },
  { label: "0", does: "Keep the original", commands: { 0: "keep" } },
  { label: "a–z", does: "Type a value, then Enter", commands: {} },
  { label: "F2", does: "Edit the value", commands: { F2: "edit" } },
  { label: "Delete", does: "Make it empty", commands: { Delete: "empty" } },
  { label: "Enter", does: "Decide the ticked lines", commands: { Enter: "decide" } },
  { label: "PageDown", does: "Skip these lines", commands: { PageDown: "skip" } },
  { label: "Ctrl+Z", does: "Undo the last decision", commands: { "Ctrl+z": "undo" } },
  { label: "Ctrl+Enter", does: "Next word", commands: { "Ctrl+Enter": "nextWord" } },
];

/** @type {Record<string, string>} */
const WHILE_TYPING = { Enter: "take", Escape: "cancel", ArrowUp: "up", ArrowDown: "down" };
/** Safari sends the key that ends a composition with this code, and without `isComposing`. */
const COMPOSING = 229;

/**
 * A command of "" swallows the key; undefined leaves it to the text field.
 * @param {Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "repeat" | "isComposing" | "keyCode">} stroke
 * @param {boolean} typing
 */
export function commandOf(stroke, typing) {
  if (stroke.isComposing || stroke.keyCode === COMPOSING || stroke.altKey) return undefined;
  const name = stroke.ctrlKey || stroke.metaKey ? `Ctrl+${stroke.key}` : stroke.key;
  const command = typing
    ? WHILE_TYPING[name]
    : KEYS.find((key) => key.commands[name])?.commands[name];
  return command && stroke.repeat && command !== "up" && command !== "down" ? "" : command;
}
