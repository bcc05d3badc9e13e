/** Where the person's attention is: how long they work, and what must not change under their eyes. */

/** @import {News} from "./feed.js" */
/** @import {Message, Proposal} from "./types.js" */

/** A longer pause counts as this long. */
const IDLE_MS = 30000;
/** Nobody has read a message, or a list of candidates, in less. */
const GLANCE_MS = 300;

export class Attention {
  /** @type {Message | undefined} */
  #message;
  #token = -1;
  #arrived = 0;
  #moved = 0;
  #acted = 0;
  #everActed = false;
  #workingHere = false;

  /** @param {() => number} now */
  constructor(now) {
    this.now = now;
    this.#acted = now();
  }

  /** The cursor is here. @param {Message} message @param {number} token */
  rest(message, token) {
    if (message !== this.#message) [this.#arrived, this.#workingHere] = [this.now(), false];
    if (message !== this.#message || token !== this.#token) this.#moved = this.now();
    [this.#message, this.#token] = [message, token];
  }

  /** A key or a click. */
  act() {
    if (this.#message) this.#message.activeMs += Math.min(this.now() - this.#acted, IDLE_MS);
    this.#acted = this.now();
    this.#workingHere = this.#everActed = true;
  }

  /** Back from another window: that time was not work, and the text will be read afresh. */
  resume() {
    this.#acted = this.now();
    this.#workingHere = false;
  }

  /** @param {Message} message @param {News} news */
  mayChange(message, news) {
    if (message !== this.#message) return true;
    if (this.#workingHere) return false;
    if (news === "memory") return this.now() - this.#arrived < GLANCE_MS;
    const makeshift = message.suggestions.every((proposal) => proposal.model === null);
    return news === "revision" || makeshift || !this.#everActed;
  }

  /** Whether a digit can be given a new meaning. @param {Message} message @param {Proposal} proposal */
  mayOffer(message, { start }) {
    return (
      message !== this.#message || start !== this.#token || this.now() - this.#moved < GLANCE_MS
    );
  }
}
