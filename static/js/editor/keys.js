/** Every key: this one table drives the handler, the F1 overlay and the panel's buttons. */

/**
 * @typedef {object} Key
 * @property {string} label
 * @property {Record<string, string>} [onUnit] Commands by key name.
 * @property {Record<string, string>} [whileTyping]
 * @property {string} does
 * @property {string} [doesWhileTyping]
 * @property {string} [button] Its name in the panel, which runs the first command.
 * @property {boolean} [repeats] Nothing that decides may run again while a key is held down.
 */

/** @type {Key[]} */
export const KEYS = [
  { label: "a letter", does: "Overwrite", doesWhileTyping: "Type, with completion" },
  {
    label: "Space, F2",
    onUnit: { " ": "edit", F2: "edit" },
    does: "Edit the current value",
    doesWhileTyping: "Space starts another word",
    button: "Edit",
  },
  { label: "Backspace", onUnit: { Backspace: "shorten" }, does: "Edit it without its last letter" },
  {
    label: "Tab, Shift+Tab",
    onUnit: { Tab: "accept", "Shift+Tab": "acceptBack" },
    whileTyping: { Tab: "saveAndNext", "Shift+Tab": "saveAndBack" },
    does: "Accept this unit and go to the next or previous doubt",
    doesWhileTyping: "Save, then the same",
  },
  {
    label: "Enter",
    onUnit: { Enter: "confirm" },
    whileTyping: { Enter: "save" },
    does: "Go to an unvisited doubt; if there is none, confirm the message and advance",
    doesWhileTyping: "Save the unit",
    button: "Confirm",
  },
  {
    label: "1 to 5",
    onUnit: { 1: "pick", 2: "pick", 3: "pick", 4: "pick", 5: "pick" },
    does: "Take that candidate and go to the next doubt",
  },
  { label: "0", onUnit: { 0: "keep" }, does: "Keep the original" },
  { label: "+", onUnit: { "+": "merge" }, does: "Merge with the next unit", button: "Merge" },
  {
    label: "-",
    onUnit: { "-": "takeApart" },
    does: "Take a merge apart, restoring the earlier values",
    button: "Unmerge",
  },
  { label: ",", onUnit: { ",": "capital" }, does: "Toggle the initial capital", button: "Capital" },
  {
    label: "Delete",
    onUnit: { Delete: "empty" },
    does: "Make it deliberately empty",
    button: "Empty",
  },
  {
    label: "← →",
    onUnit: { ArrowLeft: "left", ArrowRight: "right" },
    does: "Move by unit",
    doesWhileTyping: "Move the caret",
    repeats: true,
  },
  {
    label: "↑ ↓",
    onUnit: { ArrowUp: "up", ArrowDown: "down" },
    whileTyping: { ArrowUp: "previousCompletion", ArrowDown: "nextCompletion" },
    does: "Move by message",
    doesWhileTyping: "Choose a completion",
    repeats: true,
  },
  { label: "Home, End", onUnit: { Home: "home", End: "end" }, does: "First or last unit" },
  {
    label: "PageUp, PageDown",
    onUnit: { PageUp: "pageUp", PageDown: "pageDown" },
    does: "The document's previous or next passage",
  },
  { label: "?", onUnit: { "?": "ask" }, does: "Ask the curator" },
  {
    label: "Ctrl+Z",
    onUnit: { "Ctrl+z": "undo" },
    does: "Undo, also after a reload",
    doesWhileTyping: "Undo typing",
    button: "Undo",
  },
  {
    label: "Ctrl+Shift+Z",
    onUnit: { "Ctrl+Shift+z": "redo", "Ctrl+y": "redo" },
    does: "Redo",
    button: "Redo",
  },
  { label: ".", onUnit: { ".": "more" }, does: "Then one of the letters below" },
  { label: ". a", onUnit: { ". a": "review" }, does: "Occurrences", button: "By word" },
  { label: ". c", onUnit: { ". c": "concordance" }, does: "Concordance", button: "Concordance" },
  { label: ". l", onUnit: { ". l": "language" }, does: "Language", button: "Language" },
  { label: ". x", onUnit: { ". x": "exclude" }, does: "Exclude", button: "Exclude" },
  { label: ". e", onUnit: { ". e": "examples" }, does: "Examples" },
  { label: ". n", onUnit: { ". n": "note" }, does: "Note" },
  { label: ". h", onUnit: { ". h": "history" }, does: "History" },
  { label: ". g", onUnit: { ". g": "guidelines" }, does: "Guidelines" },
  { label: "F1", onUnit: { F1: "help" }, whileTyping: { F1: "help" }, does: "This list" },
  {
    label: "Esc",
    onUnit: { Escape: "leave" },
    whileTyping: { Escape: "cancel" },
    does: "Leave the text, so that Tab moves through the page",
    doesWhileTyping: "Cancel",
  },
];

/** @typedef {Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey" | "repeat" | "isComposing" | "keyCode">} Stroke */

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];
/** Safari sends the key that ends a composition with this code, and without `isComposing`. */
const COMPOSING = 229;

/** Turns key strokes into commands, remembering a dead key or a `.` that came before. */
export class KeyReader {
  /** @type {"" | "." | "dead"} */
  prefix = "";

  /**
   * A command of "" swallows the key; undefined leaves it to the text field.
   * @param {Stroke} stroke @param {boolean} typing
   */
  read(stroke, typing) {
    if (MODIFIERS.includes(stroke.key)) return undefined;
    const { prefix } = this;
    this.prefix = stroke.key === "Dead" ? "dead" : "";
    if (stroke.isComposing || stroke.keyCode === COMPOSING || stroke.altKey) return undefined;
    if (prefix === "dead" && stroke.key.length === 1) return undefined;
    const name = prefix === "." ? `. ${stroke.key.toLowerCase()}` : nameOf(stroke);
    const column = typing ? "whileTyping" : "onUnit";
    const key = KEYS.find((row) => row[column]?.[name]);
    if (!key) return prefix === "." ? (stroke.key.length === 1 ? "typeDot" : "") : undefined;
    if (stroke.repeat && !key.repeats) return "";
    if (name === ".") this.prefix = ".";
    return key[column]?.[name];
  }
}

/** Shift counts only where it does not make the character: + is Shift+1 on a Swiss keyboard. @param {Stroke} stroke */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  if (ctrlKey || metaKey) return `Ctrl+${shiftKey ? "Shift+" : ""}${key.toLowerCase()}`;
  return shiftKey && key === "Tab" ? "Shift+Tab" : key;
}
