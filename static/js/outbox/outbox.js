/** Keeps every edit until the server has acknowledged it, and sends them in order. */

import { requestId } from "../api.js";

/**
 * A request that never changes once it is made, so that any tab may send it any number of times.
 * @typedef {object} Entry
 * @property {string} id Its request_id.
 * @property {string} chain Entries of one chain build on each other.
 * @property {number} order
 * @property {string} method
 * @property {string} url
 * @property {any} body
 * @property {number} [passage]
 * @property {number} [message]
 * @property {string} source The original text that it is about.
 * @property {string} page Where that text is.
 */

/** @typedef {Error & {status?: number, code?: string, details?: any}} Failure */
/** @typedef {"saved" | "saving" | "offline" | "signed-out" | "parked"} Status */

/**
 * @typedef {object} Store
 * @property {() => Promise<Entry[]>} all
 * @property {(entry: Entry) => Promise<unknown>} put
 * @property {(id: string) => Promise<unknown>} remove
 */

/**
 * @typedef {object} Listener
 * @property {(entry: Entry, answer: any) => void} acknowledged
 * @property {() => void} changed
 * @property {() => Promise<unknown>} idle When sending no longer competes with showing the edit.
 */

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4000;
export const [CONFLICT, REDACTED] = [409, 410];
/** Sending the same thing again cannot help with these. */
const FINAL = [400, 404, CONFLICT, REDACTED, 413];
/** These may be about one entry alone, which must not hold up the others. */
const PERHAPS_ITS_OWN = [403, 500];

/** @param {Failure} failure */
export const isFinal = ({ status = 0, code }) => FINAL.includes(status) || code === "role_needed";

export class Outbox {
  /** @type {Entry[]} */
  entries = [];
  /** The chains that wait for the person's decision. @type {Map<string, Failure>} */
  parked = new Map();
  /** Why sending is paused. @type {Failure | undefined} */
  failure;
  /** False if the browser would lose the entries with the page. */
  durable = true;
  /** The first attempt to send what earlier pages left. @type {Promise<void> | undefined} */
  round;
  #sending = false;
  #wait = FIRST_WAIT_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Store} store
   * @param {(entry: Entry) => Promise<any>} send
   * @param {Listener} listener
   */
  constructor(store, send, listener) {
    this.store = store;
    this.send = send;
    this.listener = listener;
  }

  /** Take over what earlier pages left behind. */
  async open() {
    const left = await this.store.all().catch(() => this.#notDurable() ?? []);
    this.entries = left.sort((a, b) => a.order - b.order);
    this.round = this.retry();
  }

  /** @returns {Status} */
  get status() {
    if (this.failure)
      return [401, 403].includes(this.failure.status ?? 0) ? "signed-out" : "offline";
    if (this.parked.size) return "parked";
    return this.entries.length ? "saving" : "saved";
  }

  get unsent() {
    return this.entries.filter((entry) => !this.parked.has(entry.chain));
  }

  /** @param {string} chain */
  last(chain) {
    return this.entries.findLast((entry) => entry.chain === chain);
  }

  /** @param {Omit<Entry, "order">} request */
  add(request) {
    const entry = {
      ...request,
      order: Math.max(Date.now(), (this.entries.at(-1)?.order ?? 0) + 1),
    };
    this.entries.push(entry);
    if (this.parked.get(entry.chain)?.status !== REDACTED) {
      this.store.put(entry).catch(() => this.#notDurable());
    }
    if (!this.failure) this.listener.idle().then(() => this.retry());
    this.listener.changed();
  }

  /**
   * End a parked chain, perhaps by a request that takes its place.
   * @param {string} chain @param {Omit<Entry, "order">} [instead]
   */
  resolve(chain, instead) {
    const given = this.entries.filter((entry) => entry.chain === chain);
    if (instead) this.add(instead);
    for (const entry of given) this.#remove(entry);
    this.parked.delete(chain);
    this.retry();
    this.listener.changed();
  }

  /**
   * Send a parked chain's latest state as a new request: after a conflict, over what is saved.
   * @param {string} chain
   */
  insist(chain) {
    const [first, mine] = [this.entries.find((entry) => entry.chain === chain), this.last(chain)];
    if (!first || !mine) return;
    const saved = this.parked.get(chain);
    const { base_revision, follows } =
      saved?.status === CONFLICT
        ? { base_revision: saved.details.revision, follows: null }
        : first.body;
    const id = requestId();
    const body = { ...mine.body, request_id: id, base_revision, follows, restores: true };
    this.resolve(chain, { ...mine, id, body });
  }

  async retry() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    /** @type {Map<string, Failure>} */
    const resting = new Map();
    const next = () => this.unsent.find((entry) => !resting.has(entry.chain));
    for (let entry = next(); entry; entry = next()) {
      const failure = await this.#deliver(entry);
      if (!failure) continue;
      resting.set(entry.chain, failure);
      if (!PERHAPS_ITS_OWN.includes(failure.status ?? 0)) break;
    }
    this.#sending = false;
    this.failure = [...resting.values()].at(-1);
    if (this.failure) this.#timer = setTimeout(() => this.retry(), this.#wait);
    this.#wait = this.failure ? Math.min(2 * this.#wait, LONGEST_WAIT_MS) : FIRST_WAIT_MS;
    this.listener.changed();
  }

  /** @param {Entry} entry @returns {Promise<Failure | undefined>} If it must be sent again. */
  async #deliver(entry) {
    let answer;
    try {
      answer = await this.send(entry);
    } catch (error) {
      const failure = /** @type {Failure} */ (error);
      if (!isFinal(failure)) return failure;
      this.parked.set(entry.chain, failure);
      // It holds the text from before, which may be shown on this page but must not outlive it.
      if (failure.status === REDACTED) {
        for (const { id, chain } of this.entries) if (chain === entry.chain) this.#unstore(id);
      }
      return undefined;
    }
    this.#remove(entry);
    this.listener.acknowledged(entry, answer);
  }

  /** The page is going away and cannot wait for answers; the next one sends them again. */
  sendAll() {
    for (const entry of this.unsent) this.send(entry).catch(() => {});
  }

  /** @param {Entry} entry */
  #remove(entry) {
    this.entries = this.entries.filter((other) => other !== entry);
    this.#unstore(entry.id);
  }

  /** An entry that stays behind is only sent once more. @param {string} id */
  #unstore(id) {
    this.store.remove(id).catch(() => {});
  }

  /** @returns {undefined} */
  #notDurable() {
    this.durable = false;
  }
}
