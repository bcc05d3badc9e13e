/** The bar above the text: where one is, who suggests, and whether all is saved. */

import { find } from "../dom.js";

/** @import {Outbox} from "../outbox/outbox.js" */
/** @import {Session} from "./session.js" */

/** A save usually takes less, and a word that flickers with every key would distract. */
const SLOW_MS = 600;

/** @param {HTMLElement} node @param {string} text */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {HTMLElement} node @param {boolean} shown */
const show = (node, shown) => node.toggleAttribute("hidden", !shown);

export class Status {
  #state = find("#save-state");
  #slow = 0;

  /** @param {Session} session */
  drawPlace({ passage, messages, message }) {
    const at = passage.offset + messages.indexOf(message) + 1;
    const done = messages.filter(({ state }) => state !== "draft").length;
    say(find("#document"), passage.document);
    say(find("#position"), `${at.toLocaleString("en")} of ${passage.total.toLocaleString("en")}`);
    const progress = /** @type {HTMLProgressElement} */ (find("#progress"));
    if (progress.value !== done / messages.length) progress.value = done / messages.length;
    const model = passage.model === null ? "no model yet" : `model ${passage.model}`;
    const overdue = passage.pending && Boolean(passage.overdue);
    const waiting = overdue ? `${model} does not answer` : `waiting for ${model}`;
    const suggestions = passage.pending ? waiting : model;
    const annotating = message.capacity !== "curator";
    show(find("#overdue"), overdue);
    say(find("#model"), passage.blind ? "no suggestions" : suggestions);
    show(find("#blind"), passage.blind && annotating);
    show(find("#leased"), passage.leased_to.length > 0 && annotating);
    say(find("#leased b"), passage.leased_to.join(" and "));
  }

  /** @param {Outbox} outbox */
  drawSaving({ status, entries, parked, durable }) {
    const waiting = entries.length === 1 ? "1 edit" : `${entries.length} edits`;
    const kept = durable
      ? `${waiting} kept in this browser`
      : `${waiting} not saved: keep this tab open`;
    const texts = {
      saved: "saved",
      saving: "saving…",
      offline: `no connection · ${kept}`,
      "signed-out": `signed out · ${kept}`,
      parked: parked.size === 1 ? "1 message not saved" : `${parked.size} messages not saved`,
    };
    const began = this.#state.dataset.state !== status;
    if (began) clearTimeout(this.#slow);
    if (began) this.#state.dataset.state = status;
    if (status !== "saving") say(this.#state, texts[status]);
    else if (began) this.#slow = setTimeout(() => say(this.#state, texts.saving), SLOW_MS);
    show(find("#signed-out"), status === "signed-out");
  }
}
