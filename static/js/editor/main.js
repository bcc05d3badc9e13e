/** Starts the editor on its page. */

import { find } from "../dom.js";
import { keepsake } from "../outbox/storage.js";
import { beginTyping } from "./commands.js";
import { listenToKeys, listenToPointer, listenToWindow } from "./controls.js";
import { Editor } from "./editor.js";
import { drawKeys } from "./overlays.js";
import { placeInAddress, Server } from "./server.js";

const { dataset } = find("#editor");
const { account = "" } = document.body.dataset;
const editor = new Editor(new Server(dataset), account);

drawKeys();
listenToKeys(editor);
listenToPointer(editor);
listenToWindow(editor);

const hintRead = keepsake("localStorage", `hint-${account}-${dataset.pageUrl}`);
find("#first-use").hidden = Boolean(hintRead.read());
find("#first-use button").addEventListener("click", () => {
  hintRead.write(true);
  find("#first-use").hidden = true;
});

await editor.outbox.open();
const passage = Number(dataset.passage);
const unfinished = editor.keptTyping.read();
const asked = placeInAddress();
const resuming = unfinished?.passage === passage;
if (await editor.travel.to(passage, resuming ? unfinished : asked)) {
  if (resuming && editor.session?.message.id === unfinished.message) {
    beginTyping(/** @type {any} */ (editor.session), editor, unfinished.text);
    editor.tell("You were typing this. Enter saves it, Esc drops it.");
  }
  const { details } = editor.screen;
  if (editor.session && details.answerable(editor.session.message).length) details.open("comments");
  editor.screen.typing.input.focus({ preventScroll: true });
  editor.draw(true);
} else find("#unopened").hidden = false;
