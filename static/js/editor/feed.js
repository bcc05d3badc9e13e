/** Holds the passages in use, fetches the next one ahead of time, and keeps them up to date. */

import { adopt, awaiting, offer, passageFrom, resuggest, withProposals } from "./passages.js";
import { chainOf } from "./saving.js";
import { sameSpan, sourceOf, suggested } from "./units.js";

/** @import {Saving} from "./saving.js" */
/** @import {Server} from "./server.js" */
/** @import {FedMessage, Message, Passage, Proposal, Unit} from "./types.js" */
/** @typedef {"model" | "memory" | "revision"} News */

/**
 * @typedef {object} Listener
 * @property {(message: Message, news: News) => boolean} mayChange
 * @property {(message: Message, proposal: Proposal) => boolean} mayOffer
 * @property {(changed: Message[]) => void} updated
 */

const FIRST_POLL_MS = 120;
const LONGEST_POLL_MS = 8000;
/** A worker that has just started loads a model in less. */
const OVERDUE_MS = 15000;

export class Feed {
  /** @type {Passage | undefined} */
  current;
  /** Null if nothing is left to do. @type {Passage | null | undefined} */
  upcoming;
  /** Requests run one at a time, so that an older answer never replaces a newer one. */
  #queue = Promise.resolve();
  #polling = false;
  #prefetching = false;
  /** The spellings decided since the suggestions were last asked for. @type {Set<string>} */
  #words = new Set();
  /** @type {Set<string>} */
  #asked = new Set();
  #asking = false;

  /** @param {Server} server @param {Saving} saving @param {Listener} listener */
  constructor(server, saving, listener) {
    this.server = server;
    this.saving = saving;
    this.listener = listener;
  }

  get passages() {
    return [this.current, this.upcoming].filter((passage) => !!passage);
  }

  /** @param {number} id */
  async load(id) {
    return this.#built(await this.server.get("passage", id));
  }

  /** @param {Passage<FedMessage>} fed */
  #built(fed) {
    const passage = passageFrom(fed);
    for (const message of passage.messages) this.saving.overlay(message);
    return passage;
  }

  /** @param {Passage} passage */
  enter(passage) {
    this.current = passage;
    this.upcoming = undefined;
    this.#asked.clear();
    this.#poll();
  }

  /** A failure is no news; whoever needs the answer asks again. @param {() => Promise<void>} task */
  #inTurn(task) {
    this.#queue = this.#queue.then(task).catch(() => {});
    return this.#queue;
  }

  /** This leases the next passage, so it waits until someone is working in the current one. */
  prefetch() {
    if (this.upcoming !== undefined || this.#prefetching) return;
    this.#prefetching = true;
    this.#inTurn(() => this.#fetchNext()).then(() => {
      this.#prefetching = false;
    });
  }

  /** The next passage, or null if there is none. Rejects if the server cannot say. */
  async next() {
    if (!this.upcoming) await this.#fetchNext();
    return this.upcoming;
  }

  async #fetchNext() {
    const { current } = this;
    if (!current) return;
    const { passage } = await this.server.post("next", current.id);
    if (current !== this.current) return;
    this.upcoming = passage && this.#built(passage);
    this.#poll();
  }

  async #poll() {
    if (this.#polling) return;
    this.#polling = true;
    const pending = () => this.passages.filter((passage) => passage.pending);
    let waited = 0;
    for (let wait = FIRST_POLL_MS; pending().length; wait = Math.min(1.4 * wait, LONGEST_POLL_MS)) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      waited += wait;
      for (const passage of pending()) {
        passage.overdue = waited > OVERDUE_MS;
        await this.refresh(passage);
      }
    }
    this.#polling = false;
  }

  /** @param {number | null} model The live one, as a save has just reported it. */
  noticeModel(model) {
    for (const passage of this.passages) {
      if (!passage.blind && model !== null && passage.model !== model) passage.pending = true;
    }
    this.#poll();
  }

  /** Take in new suggestions, and what was saved or said elsewhere. @param {Passage} passage */
  refresh(passage) {
    return this.#inTurn(async () => {
      /** @type {Passage<FedMessage>} */
      const fed = await this.server.get("passage", passage.id);
      Object.assign(passage, { model: fed.model, pending: fed.pending });
      passage.overdue &&= fed.pending;
      const changed = passage.messages.filter((message) => {
        const news = fed.messages.find((other) => other.id === message.id);
        return news && this.#take(message, news);
      });
      this.listener.updated(changed);
    });
  }

  /** @param {Message} message @param {FedMessage} news */
  #take(message, news) {
    message.comments = news.comments;
    this.saving.overlayComments(message);
    const unsaved = this.saving.outbox.last(chainOf(message));
    const newer = (news.revision ?? 0) > (message.revision ?? 0);
    const adopting = newer && !unsaved && this.listener.mayChange(message, "revision");
    if (adopting) adopt(message, news);
    const differs = JSON.stringify(news.suggestions) !== JSON.stringify(message.suggestions);
    const suggesting = differs && !message.touched && this.listener.mayChange(message, "model");
    if (suggesting) resuggest(message, news.suggestions);
    return adopting || suggesting;
  }

  /** Ask the server what saved decisions mean for these spellings. @param {string[]} words */
  learn(words) {
    for (const word of words) this.#words.add(word);
    this.#inTurn(async () => {
      const decided = [...this.#words];
      this.#words.clear();
      for (const passage of this.passages) {
        const wanted = passage.blind ? [] : awaiting(passage, decided);
        if (!wanted.length) continue;
        const fresh = await this.server.post("suggestions", passage.id, { words: wanted });
        const changed = passage.messages.filter((m) => this.#remember(m, fresh[m.id] ?? []));
        this.listener.updated(changed);
      }
    });
  }

  /** @param {Message} message @param {Proposal[]} fresh */
  #remember(message, fresh) {
    if (!fresh.length) return false;
    const free = !message.touched && this.listener.mayChange(message, "memory");
    if (free) resuggest(message, withProposals(message, fresh));
    else
      offer(
        message,
        fresh.filter((proposal) => this.listener.mayOffer(message, proposal)),
      );
    return free;
  }

  /** One at a time, since each keeps a server thread waiting. @param {Message} message @param {Unit} unit */
  async suggestForMerged(message, { start, end }) {
    const key = `${message.id}:${start}:${end}`;
    if (this.#asking || this.#asked.has(key) || message.blind) return;
    this.#asking = true;
    this.#asked.add(key);
    const answer = await this.server.post("merged", message.id, { start, end }).catch(() => ({}));
    this.#asking = false;
    if (answer.suggestion) {
      message.suggestions = withProposals(message, [answer.suggestion]);
      message.units = message.units.map((unit) =>
        sameSpan(unit, { start, end }) ? suggested(message, unit) : unit,
      );
    }
    this.listener.updated([]);
  }
}

/**
 * The spellings of which an edit says something new: corrections, and doubts that were settled.
 * @param {Message} message @param {Unit[]} before
 */
export function taught(message, before) {
  const isSure = (/** @type {Unit} */ unit) =>
    unit.target === unit.suggested && !message.suggestions.find((p) => sameSpan(p, unit))?.doubt;
  const changed = message.units.filter((unit) => {
    const was = before.find((other) => sameSpan(other, unit))?.target ?? null;
    return was !== unit.target && (was !== null || !isSure(unit));
  });
  return changed.map((unit) => sourceOf(message, unit));
}
