/** Listens to the keyboard, the pointer and the window. */

import { find } from "../dom.js";
import { beginTyping, COMMANDS, endTyping, TYPING_COMMANDS } from "./commands.js";
import { KeyReader } from "./keys.js";

/** @import {Editor} from "./editor.js" */
/** @import {Session} from "./session.js" */

/**
 * Do something that the person asked for, and draw the result.
 * @param {Editor} editor @param {(session: Session) => unknown} action
 */
function act(editor, action, follow = true) {
  const { session, travel } = editor;
  if (!session || isBetweenPassages(editor)) return;
  editor.attention.act();
  session.notice = "";
  travel.pinned = travel.wanted = false;
  action(session);
  editor.draw(follow);
}

/** @param {Editor} editor */
const isBetweenPassages = ({ session, travel, outbox }) =>
  !session || travel.underway || (travel.wanted && outbox.status === "saving");

/** @param {Editor} editor @param {string} name @param {string} value */
function run(editor, name, value) {
  act(editor, (session) => {
    if (name in COMMANDS) endTyping(session, editor, true);
    (COMMANDS[name] ?? TYPING_COMMANDS[name])?.(session, editor, value);
  });
}

/** @param {Editor} editor */
export function listenToKeys(editor) {
  const { typing } = editor.screen;
  const reader = new KeyReader();
  document.addEventListener("keydown", (event) => {
    if (isAstray(event)) typing.input.focus({ preventScroll: true });
    else if (event.target !== typing.input) return elsewhere(event, editor);
    const command = reader.read(event, typing.active);
    if (command === undefined) return;
    event.preventDefault();
    if (command || !event.repeat) run(editor, command, event.key);
  });
  typing.input.addEventListener("beforeinput", (event) => {
    // The field's own undo would bring back the word of another unit.
    const stale = event.inputType.startsWith("history") && !typing.active;
    if (stale || isBetweenPassages(editor)) event.preventDefault();
  });
  typing.input.addEventListener("input", () =>
    act(editor, (session) => {
      if (typing.active) typing.changed();
      else beginTyping(session, editor);
      const { passage, message, token } = session;
      editor.keptTyping.write({
        passage: passage.id,
        message: message.id,
        token,
        text: typing.text,
      });
    }),
  );
}

/**
 * Whether a key is meant for the text although a click on a blank spot has taken the focus away.
 * Copying needs its selection, and in the panel Tab and the arrows keep their usual meaning.
 * @param {KeyboardEvent} event
 */
function isAstray({ target, key, ctrlKey, metaKey }) {
  if (!(target instanceof Element) || ctrlKey || metaKey) return false;
  const writes = key.length === 1 || key === "Enter" || key === "Dead";
  return target.matches(writes ? "body, #text, #panel, #details > div" : "body, #text");
}

/** @param {KeyboardEvent} event @param {Editor} editor */
function elsewhere(event, editor) {
  if (document.querySelector("dialog[open]") || !["Escape", "F1"].includes(event.key)) return;
  event.preventDefault();
  editor.screen.typing.input.focus({ preventScroll: true });
  if (event.key === "F1") run(editor, "help", "");
}

/** @param {Editor} editor */
export function listenToPointer(editor) {
  const { grid, typing } = editor.screen;
  const root = find("#editor");
  const commandAt = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest("[data-command]") : null;
  root.addEventListener("mousedown", (event) => commandAt(event) && event.preventDefault());
  root.addEventListener("click", (event) => {
    const button = commandAt(event);
    const place = event.target instanceof Element && grid.placeOf(event.target);
    if (!button && (!place || getSelection()?.toString())) return;
    typing.input.focus({ preventScroll: true });
    if (button)
      run(
        editor,
        button.getAttribute("data-command") ?? "",
        button.getAttribute("data-value") ?? "",
      );
    else if (place) {
      act(
        editor,
        (session) => {
          const again = place.message === session.message.id && place.token === session.token;
          if (again && typing.active) return;
          endTyping(session, editor, true);
          session.go(place);
          if (again) COMMANDS.edit(session, editor, "");
        },
        false,
      );
    }
  });
  // A second click edits; it should not select the word as well.
  grid.sheet.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
  grid.scroller.addEventListener(
    "scroll",
    () => editor.session && grid.noteSeen(editor.session.message),
  );
}

/** @param {Editor} editor */
export function listenToWindow(editor) {
  const { outbox, feed } = editor;
  new ResizeObserver(() => editor.draw(true)).observe(editor.screen.grid.scroller);
  addEventListener("online", () => outbox.retry());
  addEventListener("beforeunload", (event) => {
    if (outbox.entries.length && !outbox.durable) event.preventDefault();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return editor.keptSteps.write(editor.steps);
    editor.attention.resume();
    outbox.retry();
    for (const passage of feed.passages) feed.refresh(passage);
  });
  addEventListener("pagehide", () => {
    outbox.sendAll();
    editor.keptSteps.write(editor.steps);
  });
}
