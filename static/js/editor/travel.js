/** Moves between passages without a page load, and keeps the address true. */

import { ApiError } from "../api.js";
import { isOpen } from "./passages.js";

/** @import {Editor} from "./editor.js" */
/** @import {Passage, Place} from "./types.js" */

/** Browsers limit how often a page may change its address. */
const ADDRESS_MS = 400;
const RETRY_MS = 3000;

export class Travel {
  /** Keys do nothing meanwhile: they would be meant for a text that is not there yet. */
  underway = false;
  /** The address named a unit, so the cursor stays there when suggestions arrive. */
  pinned = false;
  /** The passage is done, and the next one could not be had yet. */
  wanted = false;
  /** The passage before this one in this sitting. @type {Passage | undefined} */
  #last;
  #address = 0;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /** @param {number} id @param {Place} [place] @returns {Promise<boolean>} Whether it opened. */
  async to(id, place = {}) {
    const { feed } = this.editor;
    this.underway = true;
    try {
      return this.#arrive(await feed.load(id), place);
    } catch (error) {
      this.#explain(error, "That passage cannot be opened");
      return false;
    } finally {
      this.underway = false;
    }
  }

  /** @param {Passage} passage @param {Place} place */
  #arrive(passage, place) {
    const { editor } = this;
    if (!passage.messages.some((message) => message.tokens.length)) {
      editor.tell("That passage has no text to normalize.");
      return false;
    }
    if (passage.id !== editor.feed.current?.id) this.#last = editor.feed.current;
    this.pinned = place.token !== undefined;
    this.wanted = false;
    editor.enter(passage, place);
    this.writeAddress();
    return true;
  }

  /** The cursor ran off the passage. @param {number} step */
  leave(step) {
    const { feed } = this.editor;
    // What was fetched ahead may have been finished since.
    if (step > 0 && feed.upcoming?.messages.some(isOpen)) this.#arrive(feed.upcoming, {});
    else if (step > 0) {
      feed.upcoming = undefined;
      this.wanted = true;
      this.resume();
    } else if (this.#last) this.to(this.#last.id, { message: this.#last.messages.at(-1)?.id });
  }

  /** Whether there is a next passage depends on the last save, so that goes first. */
  async resume() {
    const { editor } = this;
    if (!this.wanted || this.underway) return;
    const { status } = editor.outbox;
    if (status === "saving") return;
    if (status !== "saved") return editor.tell("The next passage opens once everything is saved.");
    this.underway = true;
    try {
      const passage = await editor.feed.next();
      if (passage) this.#arrive(passage, {});
      else location.assign(editor.server.url("done"));
    } catch (error) {
      this.#explain(error, "The next passage will open as soon as it can");
      setTimeout(() => this.resume(), RETRY_MS);
    } finally {
      this.underway = false;
    }
  }

  /** @param {unknown} error @param {string} lead */
  #explain(error, lead) {
    const cause = error instanceof ApiError ? error.message : "The server does not answer.";
    this.editor.tell(`${lead}. ${cause}`);
  }

  noteAddress() {
    clearTimeout(this.#address);
    this.#address = setTimeout(() => this.writeAddress(), ADDRESS_MS);
  }

  writeAddress() {
    const { session, server } = this.editor;
    if (!session) return;
    const place = { message: session.message.id, token: session.token };
    history.replaceState(null, "", server.url("page", session.passage.id, place));
  }
}
