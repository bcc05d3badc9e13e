/** Shows the work that the server has refused, and what can be done with it. */

import { copy } from "../clipboard.js";
import { element } from "../dom.js";
import { wording } from "../editor/units.js";
import { CONFLICT, REDACTED } from "./outbox.js";

/** @import {Entry, Failure, Outbox} from "./outbox.js" */

/** @param {{text?: string, decisions?: any[], units?: any[], state?: string}} body */
const told = ({ text, decisions, units = [], state }) =>
  text ?? (decisions ? wording(decisions) : `${wording(units)} (${state})`);

export class Parked {
  #drawn = "";

  /**
   * The page runs the buttons' commands, keepMine and giveUp, with the chain as their value.
   * @param {HTMLElement} node
   * @param {boolean} linked Whether each box leads to its place in the text.
   */
  constructor(node, linked) {
    this.node = node;
    this.linked = linked;
  }

  /** @param {Outbox} outbox */
  draw(outbox) {
    const parked = [...outbox.parked].flatMap(([chain, failure]) => {
      const mine = outbox.last(chain);
      return mine ? [{ mine, failure }] : [];
    });
    const look = parked.map(({ mine }) => mine.id).join();
    if (look === this.#drawn) return;
    this.#drawn = look;
    this.node.replaceChildren(...parked.map(({ mine, failure }) => this.#box(mine, failure)));
  }

  /** @param {Entry} mine @param {Failure} failure */
  #box({ chain, source, page, body }, { status, message, details }) {
    /** @param {string} label @param {string} command */
    const button = (label, command) =>
      element("button", { class: "small", "data-command": command, "data-value": chain }, label);
    const yours = element("span", { class: "text" }, told(body));
    const copying = element("button", { class: "small" }, "Copy");
    copying.addEventListener("click", () => copy(yours, copying));
    const hopeless = status === CONFLICT || status === REDACTED;
    const again = hopeless ? [] : [button("Try again", "keepMine")];
    const choices =
      status === CONFLICT && details
        ? [
            ...row("Yours", yours, button("Keep mine", "keepMine")),
            ...row("Saved", told(details), button("Take the saved one", "giveUp")),
          ]
        : row("Yours", yours, ...again, copying, button("Discard", "giveUp"));
    const link = this.linked ? [element("a", { href: page }, "Open")] : [];
    const cause = status === 404 ? "This message is no longer there for you." : message;
    return element(
      "div",
      { class: "notice error parked", role: "alert" },
      element("p", {}, `Not saved. ${cause}`),
      element("div", { class: "states" }, ...row("Original", source, ...link), ...choices),
    );
  }
}

/** @param {string} label @param {string | HTMLElement} text @param {...HTMLElement} actions */
const row = (label, text, ...actions) => [
  element("span", { class: "muted" }, label),
  typeof text === "string" ? element("span", { class: "text" }, text) : text,
  element("span", { class: "actions" }, ...actions),
];
