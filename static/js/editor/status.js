/** The bar above the text: where one is, whether all is saved, and what needs a decision. */

import { element, find } from "../dom.js";
import { wording } from "./grid.js";

/** @import {Entry, Failure, Outbox} from "./outbox.js" */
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
  #drawn = "";

  /** @param {Session} session */
  drawPlace({ passage, messages, message }) {
    const at = passage.offset + messages.indexOf(message) + 1;
    const done = messages.filter(({ state }) => state !== "draft").length;
    say(find("#document"), passage.document);
    say(find("#position"), `${at.toLocaleString("en")} of ${passage.total.toLocaleString("en")}`);
    const progress = /** @type {HTMLProgressElement} */ (find("#progress"));
    if (progress.value !== done / messages.length) progress.value = done / messages.length;
    const model = passage.model === null ? "no model yet" : `model ${passage.model}`;
    const suggestions = passage.pending ? `waiting for ${model}` : model;
    say(find("#model"), passage.blind ? "no suggestions" : suggestions);
    show(find("#blind"), passage.blind);
    show(find("#leased"), passage.leased_to.length > 0 && message.capacity !== "curator");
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

  /** @param {Outbox} outbox */
  drawParked(outbox) {
    const parked = [...outbox.parked].map(([chain, failure]) => ({
      mine: outbox.last(chain),
      failure,
    }));
    const look = parked.map(({ mine }) => mine?.id).join();
    if (look === this.#drawn) return;
    this.#drawn = look;
    find("#parked").replaceChildren(
      ...parked.flatMap(({ mine, failure }) => (mine ? [parkedBox(mine, failure)] : [])),
    );
  }
}

/** @param {Entry} mine @param {Failure} failure */
function parkedBox({ chain, tokens, body }, failure) {
  /** @param {string} label @param {string} text @param {string} [command] @param {string} [action] */
  const row = (label, text, command, action = "") => [
    element("span", { class: "muted" }, label),
    element("span", { class: "text" }, text),
    command
      ? element("button", { class: "small", "data-command": command, "data-value": chain }, action)
      : element("span"),
  ];
  const told = (/** @type {any} */ { text, units, state }) =>
    text ?? `${wording(units)} (${state})`;
  const choices =
    failure.status === 409
      ? [
          ...row("Yours", told(body), "keepMine", "Keep mine"),
          ...row("Saved", told(failure.details), "giveUp", "Take the saved one"),
        ]
      : row("Yours", told(body), "giveUp", "Discard");
  const cause =
    failure.status === 404 ? "This message is no longer there for you." : failure.message;
  return element(
    "div",
    { class: "notice error", role: "alert" },
    element("p", {}, `Not saved. ${cause}`),
    element("div", { class: "states" }, ...row("Original", tokens.join(" ")), ...choices),
  );
}
