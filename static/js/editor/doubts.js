/** Where Tab and Enter stop, and why. */

import { disputeAt, isProtected, lookupKey, proposalFor } from "./units.js";

/** @import {Message, Unit} from "./types.js" */

/** @type {Record<string, string>} */
export const REASONS = {
  dispute: "The annotators disagree",
  conflict: "Conflicts with a ruling",
  ruling: "A ruling overrides the suggestion",
  merge: "Merge proposed",
  merged: "Newly merged",
  newer: "There is a newer first candidate",
  correction: "Corrected to this a moment ago",
  readings: "Has several readings",
  unseen: "Not in the gold yet",
  unsure: "Seldom seen",
  blind: "No suggestions here",
};

/**
 * A key of REASONS, or "" if the unit gives no reason to stop.
 * @param {Message} message @param {Unit} unit
 */
export function doubtOf(message, unit) {
  if (message.state === "excluded") return "";
  const proposal = proposalFor(message, unit);
  if (unit.target !== null) {
    const ruling = proposal?.ruling;
    return ruling && lookupKey(ruling.target) !== lookupKey(unit.target) ? "conflict" : "";
  }
  if (disputeAt(message, unit)) return "dispute";
  if (isProtected(message, unit)) return "";
  if (message.blind) return "blind";
  if (unit.end - unit.start > 1) return unit.proposed ? "merge" : "merged";
  if (!proposal) return "";
  return proposal.candidates[0].target === unit.suggested ? proposal.doubt : "newer";
}

/**
 * Whether the cursor must go to this unit before its message can be confirmed. In a blind passage
 * every word is a doubt, and most need no more than a look.
 * @param {Message} message @param {Unit} unit
 */
export function needsVisit(message, unit) {
  const doubt = doubtOf(message, unit);
  if (doubt === "dispute") return true;
  return doubt !== "" && doubt !== "blind" && !message.visited.has(unit.start);
}

/** @param {Message} message @param {Unit} unit */
export const isUnseen = (message, unit) => unit.target === null && !message.seen.has(unit.start);
