// The parts of docs/review-api.md that the console reads. Documents are only ever taken from the `_text` fields,
// because JavaScript rounds the numbers of a parsed one.

/** @typedef {{code: string, pointer: string, message: string, start?: number | null, end?: number | null}} Fault */
/** @typedef {{kind: string, pointer: string, before_text: string | null, after_text: string | null}} Change */
/** @typedef {{valid: boolean, errors: Fault[], changes: Change[]}} Check */
/** @typedef {{by: string, until: string}} Claim */
/** @typedef {{at: string, event: string, by: string | null, comment: string | null}} TrailEvent */
/** @typedef {{name: string, role: "viewer" | "reviewer" | "operator", via: string}} User */
/** @typedef {"approve" | "reject" | "regenerate" | "right" | "wrong"} Action */

/**
 * @typedef {object} Entry
 * @property {string} review_id
 * @property {string} request_id
 * @property {"review" | "audit"} kind
 * @property {string} status
 * @property {{name: string, version: string}} schema
 * @property {string} model
 * @property {string} prompt_version
 * @property {string} project
 * @property {string} task_type
 * @property {string} reason
 * @property {Fault[]} errors
 * @property {number} error_count
 * @property {string} excerpt
 * @property {string} created_at
 * @property {Claim | null} claim
 * @property {{action: Action, by: string, at: string, comment: string | null} | null} decision
 */

/**
 * @typedef {object} Detail
 * @property {string} output
 * @property {string[]} alternatives
 * @property {string | null} finish_reason
 * @property {{kind: string, pointer: string}[]} changes
 * @property {{kind: string, model: string | null, reply: string | null, errors: Fault[]} | null} repair
 * @property {string | null} best_reading_text
 * @property {string | null} attempt_text
 * @property {string | null} context_text
 * @property {string | null} payload_text
 * @property {boolean} approvable
 * @property {TrailEvent[]} trail
 */

/** @typedef {Entry & Detail} Item */
/** @typedef {{items: Entry[], next: string | null}} Listing */
/** @typedef {{group: string, count: number, contract: string, reason: string, code: string, pointer: string, message: string}} Group */

/**
 * @typedef {object} Summary
 * @property {number} total
 * @property {number | null} oldest_age_seconds
 * @property {{review: number, audit: number}} pending
 * @property {{right: number, wrong: number}} audit
 * @property {Record<string, {value: string, count: number}[]>} facets
 * @property {Group[]} groups
 */

export {};
