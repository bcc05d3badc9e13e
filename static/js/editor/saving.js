/** Turns edits and comments into the outbox's requests. */

import { requestId } from "../api.js";
import { adopt } from "./passages.js";
import { forSaving } from "./units.js";

/** @import {Entry, Outbox} from "../outbox/outbox.js" */
/** @import {Server} from "./server.js" */
/** @import {Comment, Message, Passage, SavedVersion} from "./types.js" */

/** @param {Message} message */
export const chainOf = (message) => `${message.capacity}:${message.id}`;

export class Saving {
  /** By chain, for passages that were read before the save. @type {Map<string, SavedVersion>} */
  #acknowledged = new Map();

  /** @param {Outbox} outbox @param {Server} server */
  constructor(outbox, server) {
    this.outbox = outbox;
    this.server = server;
  }

  /** @param {Passage} passage @param {Message} message @param {boolean} restores */
  save(passage, message, restores) {
    const { state, language, capacity } = message;
    const chain = chainOf(message);
    const body = {
      base_revision: message.revision,
      follows: this.outbox.last(chain)?.id,
      ...{ state, language, capacity, restores },
      original: message.text,
      units: forSaving(message.units),
      active_ms: Math.round(message.activeMs),
    };
    message.activeMs = 0;
    this.outbox.add({ ...this.#request(passage, message, "PUT", "save", body), chain });
  }

  /**
   * @param {Passage} passage @param {Message} message
   * @param {Pick<Comment, "kind" | "text" | "token" | "answers">} comment
   */
  comment(passage, message, comment) {
    const request = this.#request(passage, message, "POST", "comments", comment);
    this.outbox.add({ ...request, chain: request.id });
    this.overlayComments(message);
  }

  /**
   * @param {Passage} passage @param {Message} message
   * @param {string} method @param {string} route @param {object} fields
   */
  #request(passage, message, method, route, fields) {
    const id = requestId();
    const body = { ...fields, request_id: id, person: this.server.person };
    const page = this.server.url("page", passage.id, { message: message.id });
    const place = { passage: passage.id, message: message.id, source: message.text, page };
    return { id, method, url: this.server.url(route, message.id), body, ...place };
  }

  /** @param {Entry} entry @param {number} revision */
  acknowledged(entry, revision) {
    this.#acknowledged.set(entry.chain, { ...entry.body, revision });
  }

  /** Show the work that the server did not have yet when it sent this message. @param {Message} message */
  overlay(message) {
    const waiting = this.outbox.last(chainOf(message));
    const saved = this.#acknowledged.get(chainOf(message));
    if (waiting) adopt(message, { ...waiting.body, revision: message.revision });
    else if (saved && (saved.revision ?? 0) > (message.revision ?? 0)) adopt(message, saved);
    this.overlayComments(message);
  }

  /** @param {Message} message */
  overlayComments(message) {
    for (const { id, body, order, ...entry } of this.outbox.entries) {
      const known = message.comments.some((comment) => comment.request_id === id);
      if (entry.message !== message.id || body.text === undefined || known) continue;
      const comment = { ...body, author: "you", created: new Date(order).toISOString() };
      message.comments = [...message.comments, comment];
    }
  }
}
