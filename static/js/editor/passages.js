/** Turns the server's passages into the editor's, and takes later news into them. */

import { arranged, lookupKey, sameSpan, sourceOf } from "./units.js";

/** @import {FedMessage, Message, Passage, Proposal, SavedVersion} from "./types.js" */

/** @param {Passage<FedMessage>} feed @returns {Passage} */
export function passageFrom(feed) {
  return { ...feed, messages: feed.messages.map((fed) => messageFrom(fed, feed.blind)) };
}

/** @param {FedMessage} fed @param {boolean} blind */
function messageFrom(fed, blind) {
  /** @type {Message} */
  const message = {
    ...fed,
    blind,
    fed: fed.units,
    disputes: fed.units.flatMap(({ start, end, alternatives }) =>
      alternatives ? [{ start, end, alternatives }] : [],
    ),
    touched: false,
    reopened: false,
    visited: new Set(),
    seen: new Set(),
    activeMs: 0,
  };
  message.units = arranged(message, fed.units);
  return message;
}

/** Show a version that was saved elsewhere. @param {Message} message @param {SavedVersion} version */
export function adopt(message, { revision, state, language, units }) {
  Object.assign(message, { revision, state, language, fed: units, reopened: false });
  rearrange(message);
}

/** @param {Message} message */
function rearrange(message) {
  message.units = arranged(message, message.fed);
  message.visited.clear();
  message.seen.clear();
}

/** Replace the suggestions of an untouched message. @param {Message} message @param {Proposal[]} all */
export function resuggest(message, all) {
  message.suggestions = all;
  rearrange(message);
}

/** @param {Message} message @param {Proposal[]} fresh */
export const withProposals = (message, fresh) => [
  ...message.suggestions.filter((old) => !fresh.some((proposal) => sameSpan(old, proposal))),
  ...fresh,
];

/**
 * Offer corrections as candidates in a message whose shown values must stay as they are.
 * @param {Message} message @param {Proposal[]} fresh
 */
export function offer(message, fresh) {
  const corrections = fresh.filter((proposal) => proposal.remembered);
  message.suggestions = withProposals(message, corrections);
  for (const { start } of corrections) message.visited.delete(start);
}

/**
 * Those of the spellings that are still undecided somewhere in the passage.
 * @param {Passage} passage @param {string[]} words
 */
export function awaiting(passage, words) {
  const open = new Set(
    passage.messages.flatMap((message) =>
      message.units.filter((u) => u.target === null).map((u) => lookupKey(sourceOf(message, u))),
    ),
  );
  return words.filter((word) => open.has(lookupKey(word)));
}

/** @param {Message} message */
export const isOpen = (message) => message.state === "draft" && message.tokens.length > 0;
