/** Fetches a word's lines a screen at a time, sends the decisions and takes them back. */

import { ApiError, request, requestId } from "../api.js";
import { CONFLICT, isFinal, REDACTED } from "../outbox/outbox.js";
import { send } from "../outbox/sending.js";
import { placeOf, Sheet } from "./sheet.js";

/** @import {Failure, Store} from "../outbox/outbox.js" */
/** @import {Line} from "./sheet.js" */
/** @typedef {{word: string, person: number, undecided: number, screen: string, decide: string, undo: string, passage: string}} Settings */

export class Session {
  sheet = new Sheet([]);
  /** @type {{target: string, gold: number}[]} */
  readings = [];
  /** After one wait in vain, the model is not asked again on this page. */
  modelMissing = false;
  skipped = 0;
  /** @type {{changeset: number, undo: string, after: string, lines: Line[], skipped: number}[]} */
  decided = [];
  /** Lines with a value of the person's own that were decided elsewhere first. @type {Line[]} */
  overtaken = [];
  /** The changed lines that an undo has taken off the screen, until they return. @type {Line[]} */
  #setAside = [];
  /** Where this screen and the next one begin. */
  #after = "";
  /** @type {string | null} */
  #next = "";
  /** A request without an answer keeps its id, so that sending it again saves it once. */
  #unanswered = { content: "", id: "" };

  /** @param {Settings} settings @param {Store} store The outbox's. */
  constructor(settings, store) {
    this.store = store;
    this.settings = settings;
    this.undecided = settings.undecided;
  }

  get over() {
    return !this.sheet.lines.length && this.#next === null;
  }

  /** Whether leaving the page could lose something. */
  get unsaved() {
    return Boolean(this.sheet.changed.length || this.#setAside.length || this.#unanswered.id);
  }

  /** Fetch the next screen if this one is used up. */
  async fill() {
    while (!this.sheet.lines.length && this.#next !== null) await this.#load(this.#next, []);
  }

  /** @param {string} after @param {Line[]} earlier */
  async #load(after, earlier) {
    const ask = this.modelMissing ? "memory" : "model";
    const query = new URLSearchParams({ word: this.settings.word, ask, ...(after && { after }) });
    const screen = await request("GET", `${this.settings.screen}?${query}`);
    [this.#after, this.#next] = [after, screen.next];
    this.sheet = new Sheet(screen.lines, [...this.#setAside, ...earlier]);
    this.#setAside = this.#absent(this.#setAside);
    this.readings = screen.readings;
    this.modelMissing ||= screen.model_missing;
  }

  /** Those of the lines that are not on this screen. @param {Line[]} lines */
  #absent(lines) {
    const here = new Set(this.sheet.lines.map(placeOf));
    return lines.filter((line) => !here.has(placeOf(line)));
  }

  /** Decide the ticked lines that were on screen, and say how many. @param {number} activeMs */
  async decide(activeMs) {
    // Lines that scroll into view while the request is under way are not part of it.
    const sent = new Sheet(this.sheet.lines, this.sheet.lines);
    for (const [at, line] of sent.lines.entries()) line.seen = this.sheet.lines[at].seen;
    const decisions = sent.decisions();
    /** @type {Record<number, number>} */
    let revisions = {};
    if (decisions.length) {
      const saved = await this.#send(sent, activeMs);
      const { changeset } = saved;
      const [after, lines, skipped] = [this.#after, sent.lines, this.skipped];
      this.decided.push({ changeset, undo: requestId(), after, lines, skipped });
      revisions = saved.revisions;
    }
    this.undecided -= decisions.length;
    this.skipped += sent.lines.filter((line) => line.seen && !line.ticked).length;
    this.sheet = sent.rest(revisions);
    return decisions.length;
  }

  /**
   * The request lies in the outbox until it is answered, so a later page sends it if this one closes.
   * @param {Sheet} sheet @param {number} activeMs
   */
  async #send(sheet, activeMs) {
    const decisions = sheet.decisions();
    const content = JSON.stringify(decisions);
    if (content !== this.#unanswered.content) {
      this.#forgetUnanswered();
      this.#unanswered = { content, id: requestId() };
    }
    const [{ id }, { person, decide, word }] = [this.#unanswered, this.settings];
    const body = { request_id: id, person, word, decisions, active_ms: activeMs };
    const entry = { id, chain: id, order: Date.now(), method: "POST", url: decide, body };
    this.store.put({ ...entry, source: word, page: location.href }).catch(() => {});
    try {
      const saved = await send(entry);
      this.#forgetUnanswered();
      return saved;
    } catch (error) {
      const failure = /** @type {Failure} */ (error);
      if (isFinal(failure)) this.#forgetUnanswered();
      if (failure.status === CONFLICT || failure.status === REDACTED) {
        const { lines, changed } = this.sheet;
        await this.#load(this.#after, lines);
        this.overtaken = this.#absent(changed);
      }
      throw error;
    }
  }

  #forgetUnanswered() {
    this.store.remove(this.#unanswered.id).catch(() => {});
    this.#unanswered = { content: "", id: "" };
  }

  skip() {
    this.#forgetUnanswered();
    this.skipped += this.sheet.lines.length;
    this.sheet = new Sheet([]);
  }

  /** Take the last decision back and show its lines again, as they were. */
  async undo() {
    const last = this.decided[this.decided.length - 1];
    const url = this.settings.undo.replace(/\/0\/undo\/$/, `/${last.changeset}/undo/`);
    const body = { request_id: last.undo, person: this.settings.person };
    const outcome = await request("POST", url, body).catch((error) => {
      if (error instanceof ApiError && error.code === "refused") this.decided.pop();
      throw error;
    });
    this.#setAside.push(...this.sheet.changed);
    await this.#load(last.after, last.lines);
    this.decided.pop();
    this.undecided += outcome.restored;
    this.skipped = last.skipped;
    return /** @type {{restored: number, edited_since: number}} */ (outcome);
  }
}
