/** What can be done to a message's units. Units are never changed, only replaced. */

/** @import {Message, Proposal, Unit, Version} from "./types.js" */
/** @typedef {{start: number, end: number}} Span */

/** @param {string} text */
export const lookupKey = (text) => text.toLowerCase().normalize("NFC");

/** @param {Span} a @param {Span} b */
export const sameSpan = (a, b) => a.start === b.start && a.end === b.end;

/** @param {Span} inner @param {Span} outer */
export const within = (inner, outer) => outer.start <= inner.start && inner.end <= outer.end;

/** @param {{tokens: string[]}} message @param {Span} span */
export const sourceOf = (message, span) => message.tokens.slice(span.start, span.end).join(" ");

/** @param {Message} message @param {Span} span */
export const proposalFor = (message, span) => message.suggestions.find((p) => sameSpan(p, span));

/** @param {Message} message @param {Span} span */
export const disputeAt = (message, span) => message.disputes.find((d) => within(span, d));

/** @param {Message} message @param {Unit} unit */
export const isProtected = (message, unit) =>
  unit.end - unit.start === 1 && message.protected.includes(unit.start);

/**
 * The value under the original: the decision, else the suggestion, else the tokens joined.
 * @param {{tokens: string[]}} message @param {Unit} unit
 */
export const shownValue = (message, unit) =>
  unit.target ?? unit.suggested ?? message.tokens.slice(unit.start, unit.end).join("");

/**
 * Give an undecided unit its suggestion, unless it already shows one.
 * @param {Message} message @param {Unit} unit @returns {Unit}
 */
export function suggested(message, unit) {
  const proposal = isBare(unit) && proposalFor(message, unit);
  if (!proposal) return unit;
  const [{ target, probability }] = proposal.candidates;
  return {
    ...unit,
    suggested: target,
    confidence: probability,
    model: proposal.model ?? undefined,
  };
}

/** @param {Unit} unit */
const isBare = (unit) => unit.target === null && unit.suggested === undefined;

/**
 * Lay the suggestions over saved units. A merge is proposed only for tokens nobody has dealt with.
 * @param {Message} message @param {Unit[]} saved
 */
export function arranged(message, saved) {
  let units = saved;
  for (const merge of message.suggestions.filter((proposal) => proposal.merge)) {
    const parts = units.filter((unit) => within(unit, merge));
    const free = parts.length === merge.end - merge.start && parts.every(isBare);
    if (free && !parts.some((part) => disputeAt(message, part))) {
      const { start, end } = merge;
      units = replaced(units, [{ start, end, target: null, parts, proposed: true }]);
    }
  }
  return units.map((unit) => suggested(message, unit));
}

/**
 * The units as they are saved: a merge that the model only proposes is not the person's work.
 * @param {Unit[]} units
 */
export const forSaving = (units) =>
  units.flatMap(({ alternatives, ...unit }) => (unit.proposed ? (unit.parts ?? []) : [unit]));

/**
 * Put `others` in place of the units that they cover.
 * @param {Unit[]} units @param {Unit[]} others
 */
export function replaced(units, others) {
  const [start, end] = [others[0].start, others[others.length - 1].end];
  return [
    ...units.filter((u) => u.end <= start),
    ...others,
    ...units.filter((u) => u.start >= end),
  ];
}

/**
 * @param {Unit} unit @param {string} target @param {string} provenance @param {number} [rank]
 * @returns {Unit}
 */
export function decided(unit, target, provenance, rank) {
  const { proposed, ...rest } = unit;
  return { ...rest, target, provenance, rank };
}

/** @param {Message} message @param {Unit} left @param {Unit} right */
export function merged(message, left, right) {
  const parts = [left, right].flatMap((u) => (u.target === null && u.parts ? u.parts : [u]));
  return suggested(message, { start: left.start, end: right.end, target: null, parts });
}

/** @param {Message} message @param {Unit} unit */
export function takenApart(message, unit) {
  const starts = Array.from({ length: unit.end - unit.start }, (_, n) => unit.start + n);
  const parts = unit.parts ?? starts.map((start) => ({ start, end: start + 1, target: null }));
  return parts.map((part) => suggested(message, part));
}

/** @param {string} text */
export function toggledCapital(text) {
  return text.replace(/\p{L}/u, (letter) => {
    const upper = letter.toUpperCase();
    if (letter === upper) return letter.toLowerCase();
    // ß has no capital of one letter, and a toggle must be able to return.
    return upper.length === letter.length ? upper : letter;
  });
}

/** Units as one line, with a dot where one ends and the next begins. @param {Unit[]} units */
export const wording = (units) => units.map(({ target }) => (target ?? "…") || "∅").join(" · ");

/** What a person typed, without stray, doubled or exotic white space. @param {string} text */
export const tidied = (text) => text.replace(/[ \t\n\r\v\f\x85\u2028\u2029]+/g, " ").trim();

/** @param {Version} version @returns {Version} */
export const versionOf = ({ state, language, units }) => ({ state, language, units });

/** Whether two versions hold the same work, whatever was suggested. @param {Version} a @param {Version} b */
export function sameWork(a, b) {
  const [first, second] = [a, b].map(({ state, language, units }) =>
    JSON.stringify([state, language, forSaving(units).map((u) => [u.start, u.end, u.target])]),
  );
  return first === second;
}
