/** The records that the editor's modules share. The API's reference describes the server's. */

/**
 * A `target` of null is undecided. `suggested`, `confidence` and `model` are what is on screen.
 * @typedef {object} Unit
 * @property {number} start
 * @property {number} end
 * @property {string | null} target
 * @property {string} [provenance]
 * @property {number} [rank]
 * @property {string} [suggested]
 * @property {number} [confidence]
 * @property {number} [model]
 * @property {Unit[]} [parts] What a merge replaced.
 * @property {boolean} [proposed] A merge that so far only the model wants.
 * @property {Unit[][]} [alternatives] In curation, the answers to choose between.
 */

/** @typedef {{state: string, language: string, units: Unit[]}} Version */
/** @typedef {Version & {revision: number | null}} SavedVersion */
/** @typedef {{target: string, probability: number, gold: number}} Candidate */

/**
 * @typedef {object} Proposal
 * @property {number} start
 * @property {number} end
 * @property {Candidate[]} candidates
 * @property {string} doubt
 * @property {boolean} merge
 * @property {boolean} remembered
 * @property {{target: string, reason: string} | null} ruling
 * @property {number | null} model
 */

/** @typedef {{start: number, end: number, alternatives: Unit[][]}} Dispute */
/** @typedef {{speaker: string, time: string, text: string}} Line */

/**
 * @typedef {object} Comment
 * @property {number} [id] Once it is saved.
 * @property {number | null} [answers] The question's id.
 * @property {string} request_id
 * @property {string} kind
 * @property {string} author
 * @property {number | null} token
 * @property {string} text
 * @property {string} created
 */

/**
 * @typedef {object} MessageFields
 * @property {number} id
 * @property {string[]} tokens
 * @property {number[]} protected
 * @property {string} source_language
 * @property {string} capacity
 * @property {string} [note]
 * @property {Proposal[]} suggestions
 * @property {Comment[]} comments
 */
/** @typedef {MessageFields & Line & SavedVersion} FedMessage */

/**
 * @typedef {object} Progress
 * @property {Unit[]} fed The units as they came, before suggestions were laid over them.
 * @property {Dispute[]} disputes
 * @property {boolean} blind
 * @property {boolean} touched
 * @property {boolean} reopened It was finished until an edit left a unit undecided.
 * @property {Set<number>} visited The first tokens of the units that the cursor was on.
 * @property {Set<number>} seen The first tokens of the units that were on screen.
 * @property {number} activeMs Since the last save.
 */
/** @typedef {FedMessage & Progress} Message */

/**
 * @template [M=Message]
 * @typedef {object} Passage
 * @property {number} id
 * @property {string} document
 * @property {number} offset
 * @property {number} total
 * @property {boolean} blind
 * @property {number | null} model
 * @property {boolean} pending
 * @property {boolean} [overdue] The model has been pending for too long.
 * @property {string[]} leased_to
 * @property {number | null} previous
 * @property {number | null} following
 * @property {Line[]} before
 * @property {Line[]} after
 * @property {M[]} messages
 */

/** @typedef {{message?: number, token?: number}} Place */

export {};
