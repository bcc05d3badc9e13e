/** Fetches a word's lines a screen at a time, sends the decisions and takes them back. */

import { ApiError, request, requestId } from "../api.js";
import { Sheet } from "./sheet.js";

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
  /** Where this screen and the next one begin. */
  #after = "";
  /** @type {string | null} */
  #next = "";
  /** A request without an answer keeps its id, so that sending it again saves it once. */
  #unanswered = { content: "", id: "" };

  /** @param {Settings} settings */
  constructor(settings) {
    this.settings = settings;
    this.undecided = settings.undecided;
  }

  get over() {
    return !this.sheet.lines.length && this.#next === null;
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
    this.sheet = new Sheet(screen.lines, earlier);
    this.readings = screen.readings;
    this.modelMissing ||= screen.model_missing;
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
      const saved = await this.#send(decisions, activeMs);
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

  /** @param {object[]} decisions @param {number} activeMs */
  async #send(decisions, activeMs) {
    const content = JSON.stringify(decisions);
    if (content !== this.#unanswered.content) this.#unanswered = { content, id: requestId() };
    const { person, decide } = this.settings;
    const body = { request_id: this.#unanswered.id, person, decisions, active_ms: activeMs };
    try {
      const saved = await request("POST", decide, body, { keepalive: true });
      this.#unanswered = { content: "", id: "" };
      return saved;
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) {
        await this.#load(this.#after, this.sheet.lines);
      }
      throw error;
    }
  }

  skip() {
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
    await this.#load(last.after, last.lines);
    this.decided.pop();
    this.undecided += outcome.restored;
    this.skipped = last.skipped;
    return /** @type {{restored: number, edited_since: number}} */ (outcome);
  }
}
