/** The top of the side panel: the cursor's word, why it is a doubt, its candidates and ruling. */

import { element, find } from "../dom.js";
import { doubtOf, REASONS } from "./doubts.js";
import { marked } from "./grid.js";
import { disputeAt, isProtected, proposalFor, shownValue, sourceOf, wording } from "./units.js";

/** @import {Candidate, Message, Unit} from "./types.js" */

/** @type {Record<string, string>} */
const DECIDED = {
  typed: "Typed",
  picked: "Picked",
  accepted: "Accepted",
  swept: "Confirmed with the message",
  bulk: "Decided by word",
  imported: "Imported",
  adopted: "Adopted by a curator",
};

export class Panel {
  #word = find("#word");
  #reason = find("#reason");
  #choices = find("#candidates");
  #ruling = find("#ruling");
  #spoken = find("#spoken");
  #drawn = "";

  /** @param {Message} message @param {Unit} unit */
  draw(message, unit) {
    const proposal = proposalFor(message, unit);
    const [source, value] = [sourceOf(message, unit), shownValue(message, unit)];
    const doubt = doubtOf(message, unit);
    const look = JSON.stringify([message.id, unit, proposal, doubt]);
    if (look === this.#drawn) return;
    this.#drawn = look;

    const reason = REASONS[doubt] ?? standing(message, unit);
    this.#word.textContent = source;
    this.#reason.textContent = reason;
    this.#reason.className = doubt ? "badge warning" : "badge";
    const answers = disputeAt(message, unit)?.alternatives;
    const rows = answers
      ? answers.map((answer, index) => choice(index + 1, [wording(answer)]))
      : (proposal?.candidates ?? []).map((candidate, index) =>
          candidateChoice(index + 1, source, candidate, candidate.target === value),
        );
    const keep = choice(0, [source], element("small", {}, "keep as it is"));
    this.#choices.replaceChildren(...rows, keep);

    const ruling = proposal?.ruling;
    this.#ruling.hidden = !ruling;
    const ruled = element("b", { class: "text" }, ruling?.target || "∅");
    this.#ruling.replaceChildren("Ruling: ", ruled, ruling?.reason ? `. ${ruling.reason}` : "");
    const options = rows.map((row) => row.textContent).join(", ");
    this.#spoken.textContent = `${source}: ${value || "empty"}. ${reason}. ${doubt ? options : ""}`;
  }
}

/** @param {Message} message @param {Unit} unit */
function standing(message, unit) {
  if (message.state === "excluded") return "Excluded";
  if (unit.target !== null) return DECIDED[unit.provenance ?? ""] ?? "Decided";
  return isProtected(message, unit) ? "Copied as it is" : "Suggested";
}

/** @param {number} digit @param {(Node | string)[]} text @param {...Node} facts */
function choice(digit, text, ...facts) {
  const command = { "data-command": digit ? "pick" : "keep", "data-value": String(digit) };
  const value = element("span", { class: "value text" }, ...text);
  const key = element("kbd", {}, String(digit));
  return element("button", { type: "button", ...command }, key, " ", value, " ", ...facts);
}

/** @param {number} digit @param {string} source @param {Candidate} candidate @param {boolean} shown */
function candidateChoice(digit, source, { target, probability, gold }, shown) {
  const percent = Math.min(99, Math.round(100 * probability));
  const button = choice(
    digit,
    marked(source, target),
    element("small", { class: "number" }, probability ? `${percent || "<1"}\u202f% ` : ""),
    element("small", { class: "number" }, gold ? `${gold.toLocaleString("en")}× in gold` : ""),
  );
  if (shown) button.setAttribute("aria-current", "true");
  return button;
}
