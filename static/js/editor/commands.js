/** What each command of the table of keys, and each button, does. */

import { find } from "../dom.js";
import { askInDialog, DOT_MENU } from "./overlays.js";
import { proposalFor, shownValue, sourceOf } from "./units.js";

/** @import {Editor} from "./editor.js" */
/** @import {Session} from "./session.js" */
/** @typedef {(session: Session, editor: Editor, value: string) => unknown} Command */

/** Without `text`, the field already holds the first letter. @param {Session} session @param {Editor} editor @param {string} [text] */
export function beginTyping({ message, unit }, { screen }, text) {
  const candidates = proposalFor(message, unit)?.candidates ?? [];
  screen.typing.begin(
    candidates.map(({ target }) => target),
    text,
  );
}

/** @param {Session} session @param {Editor} editor @param {boolean} keep */
export function endTyping(session, { screen, keptTyping }, keep) {
  if (!screen.typing.active) return;
  const text = screen.typing.end();
  screen.grid.forget(session.message);
  if (keep) session.type(text);
  keptTyping.write(undefined);
}

/** @param {string} tab @returns {Command} */
const showTab = (tab) => (_, editor) => editor.screen.details.open(tab);

/** @param {string} route @param {string} parameter @returns {Command} */
const lookUp = (route, parameter) => (session, editor) => {
  const query = { [parameter]: sourceOf(session.message, session.unit) };
  window.open(editor.server.url(route, undefined, query), "_blank", "noopener");
};

/** @param {string} kind @returns {Command} */
const comment = (kind) => async (session, editor, question) => {
  const { passage, message, token } = session;
  const text = await askInDialog(`${kind}-dialog`);
  if (!text) return;
  const answers = kind === "answer" ? Number(question) : null;
  editor.saving.comment(passage, message, { kind, text, token, answers });
  editor.screen.details.open("comments");
  editor.draw(false);
};

/** @param {"previous" | "following"} side @returns {Command} */
const turnPage = (side) => (session, editor) => {
  const id = session.passage[side];
  if (id) editor.travel.to(id);
  else editor.tell(`This is the document's ${side === "previous" ? "first" : "last"} passage.`);
};

/** @param {number} step @returns {Command} */
const saveAndGo = (step) => (session, editor) => {
  endTyping(session, editor, true);
  session.toDoubt(step);
};

/** These act on the text field; any other command first saves what is in it. @type {Record<string, Command>} */
export const TYPING_COMMANDS = {
  save: (session, editor) => endTyping(session, editor, true),
  cancel: (session, editor) => endTyping(session, editor, false),
  saveAndNext: saveAndGo(1),
  saveAndBack: saveAndGo(-1),
  nextCompletion: (_, { screen }) => screen.typing.choose(1),
  previousCompletion: (_, { screen }) => screen.typing.choose(-1),
  complete(session, editor, word) {
    editor.screen.typing.input.value = word;
    endTyping(session, editor, true);
  },
  help: () => /** @type {HTMLDialogElement} */ (find("#keys")).showModal(),
  examples: showTab("examples"),
  comments: showTab("comments"),
  history: showTab("history"),
  guidelines: showTab("guidelines"),
};

/** @type {Record<string, Command>} */
export const COMMANDS = {
  edit: (session, editor) =>
    beginTyping(session, editor, shownValue(session.message, session.unit)),
  shorten(session, editor) {
    const value = shownValue(session.message, session.unit);
    const last = [...new Intl.Segmenter().segment(value)].at(-1);
    beginTyping(session, editor, value.slice(0, last?.index));
  },
  typeDot: (session, editor, key) => beginTyping(session, editor, `.${key}`),
  accept: (session) => session.accept(1),
  acceptBack: (session) => session.accept(-1),
  confirm: (session) => session.confirm(),
  pick: (session, _, digit) => session.pick(Number(digit)),
  keep: (session) => session.keepOriginal(),
  merge: (session) => session.merge(),
  takeApart: (session) => session.takeApart(),
  capital: (session) => session.toggleCapital(),
  empty: (session) => session.set("", "typed"),
  exclude: (session) => session.toggleExcluded(),
  left: (session) => session.moveByUnit(-1),
  right: (session) => session.moveByUnit(1),
  up: (session) => session.moveByMessage(-1),
  down: (session) => session.moveByMessage(1),
  home: (session) => session.go({ token: 0 }),
  end: (session) => session.go({ token: session.message.tokens.length - 1 }),
  pageUp: turnPage("previous"),
  pageDown: turnPage("following"),
  undo: (_, editor) => editor.undo(-1),
  redo: (_, editor) => editor.undo(1),
  restore: (session, { screen }, index) => session.restore(screen.details.history[Number(index)]),
  keepMine: (_, editor, chain) => editor.outbox.insist(chain),
  giveUp: (_, editor, chain) => editor.giveUp(chain),
  more: (_, editor) => editor.tell(DOT_MENU),
  review: lookUp("review", "word"),
  concordance: lookUp("concordance", "q"),
  ask: comment("question"),
  note: comment("note"),
  answer: comment("answer"),
  async language(session, editor) {
    const language = await askInDialog("language-dialog", session.message.language);
    if (language !== undefined) session.setLanguage(language);
    editor.draw(false);
  },
  leave() {
    const waiting = document.querySelector("#parked button, #signed-out:not([hidden]) a");
    /** @type {HTMLElement} */ (waiting ?? find("#panel")).focus();
  },
};
