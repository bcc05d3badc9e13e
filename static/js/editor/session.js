/** The cursor in one passage, and what each command does there. Knows nothing of the page. */

import { doubtOf, isUnseen, needsVisit } from "./doubts.js";
import { isOpen } from "./passages.js";
import * as units from "./units.js";

/** @import {Message, Passage, Place, Unit, Version} from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {(message: Message, before: Version, token: number, restores: boolean) => void} edited
 * @property {(step: number) => void} left The cursor ran off the passage's start (-1) or end (1).
 */

export class Session {
  /** @param {Passage} passage @param {Listener} listener @param {Place} [place] */
  constructor(passage, listener, place = {}) {
    this.passage = passage;
    this.listener = listener;
    this.messages = passage.messages.filter((message) => message.tokens.length);
    this.message = this.messages.find(isOpen) ?? this.messages[0];
    this.token = 0;
    /** A sentence about what the last command did or could not do. */
    this.notice = "";
    this.go(place);
  }

  get index() {
    return this.message.units.findIndex((unit) => this.token < unit.end);
  }

  get unit() {
    return this.message.units[this.index];
  }

  /** Without a token, to the message's first doubt. @param {Place} place */
  go({ message: id, token }) {
    const message = this.messages.find((other) => other.id === id) ?? this.message;
    this.message = message;
    const there = message.units.find((u) =>
      token === undefined ? doubtOf(message, u) : token < u.end,
    );
    this.#visit(there ?? message.units[0]);
  }

  /** @param {Unit} unit */
  #visit(unit) {
    this.token = unit.start;
    this.message.visited.add(unit.start);
  }

  /** @param {number} step */
  moveByUnit(step) {
    const unit = this.message.units[this.index + step];
    const beside = this.#beside(step);
    if (unit) this.#visit(unit);
    else if (beside)
      this.go({ message: beside.id, token: step > 0 ? 0 : beside.tokens.length - 1 });
  }

  /** @param {number} step */
  moveByMessage(step) {
    const beside = this.#beside(step);
    if (beside) this.go({ message: beside.id });
    else if (step < 0) this.listener.left(step);
  }

  /** @param {number} step */
  #beside(step) {
    return this.messages[this.messages.indexOf(this.message) + step];
  }

  /** Stays in the message, since only Enter finishes it. @param {number} step */
  toDoubt(step) {
    const { message, index } = this;
    const found =
      step > 0
        ? (message.units.find((unit, at) => at > index && doubtOf(message, unit)) ??
          message.units.find((unit) => needsVisit(message, unit)))
        : message.units.findLast(
            (unit, at) => at < index && (doubtOf(message, unit) || message.visited.has(unit.start)),
          );
    if (found) this.#visit(found);
    else if (step > 0 && isOpen(message)) this.notice = "No doubt is left. Enter confirms.";
  }

  /** @param {number} step */
  accept(step) {
    const { message, unit } = this;
    if (unit.target === null && isOpen(message) && !units.disputeAt(message, unit)) {
      this.set(units.shownValue(message, unit), "accepted");
    }
    this.toDoubt(step);
  }

  /** Take a candidate, or one of a dispute's answers. @param {number} rank From 1. */
  pick(rank) {
    const { message, unit } = this;
    const answer = units.disputeAt(message, unit)?.alternatives;
    const candidate = !answer && units.proposalFor(message, unit)?.candidates[rank - 1];
    if (answer?.[rank - 1]) this.#adopt(answer[rank - 1], rank);
    else if (candidate) this.set(candidate.target, "picked", rank);
    else {
      this.notice = `There is no candidate ${rank}. To type a number, press Space first.`;
      return;
    }
    this.toDoubt(1);
  }

  /** @param {Unit[]} answer @param {number} rank */
  #adopt(answer, rank) {
    this.#replace(
      answer.map(({ start, end, target }) =>
        target === null
          ? { start, end, target }
          : { start, end, target, provenance: "adopted", rank },
      ),
    );
  }

  keepOriginal() {
    this.set(units.sourceOf(this.message, this.unit), "picked");
    this.toDoubt(1);
  }

  toggleCapital() {
    this.set(units.toggledCapital(units.shownValue(this.message, this.unit)), "typed");
  }

  /** @param {string} text */
  type(text) {
    const unchanged = text === units.shownValue(this.message, this.unit);
    this.set(unchanged ? text : units.tidied(text), unchanged ? "accepted" : "typed");
  }

  /** @param {string} target @param {string} provenance @param {number} [rank] */
  set(target, provenance, rank) {
    const { message, unit } = this;
    if (unit.target === target) return;
    // What an earlier decision hid was not on screen; the first candidate was.
    const onScreen = { ...units.suggested(message, { ...unit, target: null }), ...unit };
    this.#replace([units.decided(onScreen, target, provenance, rank)]);
  }

  merge() {
    const { message, unit } = this;
    const next = message.units[this.index + 1];
    if (!next) {
      this.notice = "This is the message's last unit; there is nothing to merge it with.";
      return;
    }
    const whole = units.merged(message, unit, next);
    const disputed = [unit, next].some((part) => doubtOf(message, part) === "dispute");
    // Outside its region, a dispute would no longer stand in the way of confirming.
    if (disputed && !units.disputeAt(message, whole)) this.notice = "Choose an answer first.";
    else this.#replace([whole]);
  }

  takeApart() {
    const { message, unit } = this;
    if (unit.end - unit.start === 1) this.notice = "Only a merged unit can be taken apart.";
    else this.#replace(units.takenApart(message, unit));
  }

  /** A finished message stays gold through an edit, or says that it has stopped being so. @param {Unit[]} others */
  #replace(others) {
    const { message } = this;
    const [start, end] = [others[0].start, others[others.length - 1].end];
    if (
      message.units.some(
        (u) => (u.start < start && start < u.end) || (u.start < end && end < u.end),
      )
    ) {
      this.notice = "Take the merge beside this apart first.";
      return;
    }
    const all = units.replaced(message.units, others);
    const wasFinished = message.state === "finished" || message.reopened;
    message.reopened = wasFinished && all.some((unit) => unit.target === null);
    const state = message.reopened ? "draft" : wasFinished ? "finished" : message.state;
    if (message.reopened)
      this.notice = "This message is not gold until every unit is decided again.";
    this.#change({ units: all, state });
    this.#visit(this.unit);
  }

  /** Enter: whatever still needs a look comes first. */
  confirm() {
    const { message, index } = this;
    if (!isOpen(message)) return this.#advance(this.#beside(1));
    const ahead = [...message.units.slice(index + 1), ...message.units.slice(0, index + 1)];
    const waiting = ahead.find((unit) => needsVisit(message, unit) || isUnseen(message, unit));
    if (waiting) {
      if (isUnseen(message, waiting)) this.notice = "This part has not been on screen yet.";
      else if (waiting === this.unit) this.notice = "Choose an answer with a digit, or type one.";
      return this.#visit(waiting);
    }
    const swept = message.units.map((unit) =>
      unit.target === null ? units.decided(unit, units.shownValue(message, unit), "swept") : unit,
    );
    message.reopened = false;
    this.#change({ units: swept, state: "finished" });
    this.#advance();
  }

  /** @param {Message} [preferred] */
  #advance(preferred) {
    const later = this.messages.slice(this.messages.indexOf(this.message) + 1);
    const next = preferred ?? later.find(isOpen) ?? this.messages.find(isOpen);
    if (next) this.go({ message: next.id });
    else this.listener.left(1);
  }

  toggleExcluded() {
    const excluding = this.message.state !== "excluded";
    this.message.reopened = false;
    this.#change({ state: excluding ? "excluded" : "draft" });
    this.notice = excluding ? "Excluded from the gold." : "Included again. Enter confirms it.";
    if (excluding) this.#advance();
  }

  /** @param {string} language */
  setLanguage(language) {
    if (language !== this.message.language) this.#change({ language });
  }

  /** Go back to an earlier state of the current message. @param {Version} version */
  restore({ state, language, units: earlier }) {
    this.message.reopened = false;
    this.#change({ state, language, units: units.arranged(this.message, earlier) }, true);
    this.#visit(this.unit);
  }

  /** @param {Partial<Version>} change */
  #change(change, restores = false) {
    const before = units.versionOf(this.message);
    Object.assign(this.message, change, { touched: true });
    this.listener.edited(this.message, before, this.token, restores);
  }
}
