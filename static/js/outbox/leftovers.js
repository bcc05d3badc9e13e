/** Outside the editor: sends the edits that earlier pages left unsent, and shows what is left. */

import { element, find } from "../dom.js";
import { Outbox } from "./outbox.js";
import { Parked } from "./parked.js";
import { send } from "./sending.js";
import { outboxStore } from "./storage.js";

/** A page that was just left has usually sent its edits itself, which is no news. */
const NEWS_MS = 10000;

const root = find("#leftovers");
const state = element("p", { role: "status", hidden: "" });
const parked = new Parked(element("div"), true);
let delivered = 0;

export const store = outboxStore(document.body.dataset.account ?? "");

const outbox = new Outbox(store, send, {
  acknowledged({ order }) {
    if (Date.now() - order > NEWS_MS || outbox.failure) delivered++;
  },
  changed: draw,
  idle: async () => {},
});

function draw() {
  const count = outbox.failure ? outbox.unsent.length : delivered;
  const edits = count === 1 ? "1 edit" : `${count} edits`;
  const cause =
    outbox.status === "signed-out" ? "the server does not allow it" : "the server does not answer";
  state.textContent = outbox.failure
    ? `Kept in this browser and not saved yet, since ${cause}: ${edits}.`
    : `Saved just now: ${edits} that had been waiting in this browser.`;
  state.className = outbox.failure ? "notice warning" : "notice";
  state.hidden = !count;
  parked.draw(outbox);
}

root.append(state, parked.node);
root.addEventListener("click", ({ target }) => {
  const { command, value = "" } = /** @type {HTMLElement} */ (target).dataset;
  if (command === "keepMine") outbox.insist(value);
  if (command === "giveUp") outbox.resolve(value);
});

/** Resolves once each has been tried. */
export const tried = outbox.open().then(() => outbox.round);
