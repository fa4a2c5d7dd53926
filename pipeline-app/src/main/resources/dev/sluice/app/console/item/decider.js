import { ApiFailure, itemPath, request } from "../service/api.js";

/** @typedef {{action: import("../service/types.js").Action, comment?: string, payload_text?: string}} Decision */

/**
 * Gives a function that sends decisions on one item. A decision that is sent again keeps its id, so a retry after a
 * lost answer learns what became of the first try instead of competing with it.
 * @param {string} reviewId
 */
export function decider(reviewId) {
  /** @type {Map<string, string>} */
  const unsettled = new Map();

  /**
   * @param {Decision} decision
   * @returns {Promise<{status: string}>}
   */
  return async (decision) => {
    const content = JSON.stringify(decision);
    // randomUUID is missing on plain HTTP.
    const decision_id = unsettled.get(content) ?? crypto.getRandomValues(new BigUint64Array(2)).join("-");
    unsettled.set(content, decision_id);
    try {
      return await request("POST", `${itemPath(reviewId)}/decision`, { body: { ...decision, decision_id } });
    } catch (failure) {
      if (isRefusal(failure)) unsettled.delete(content);
      throw failure;
    }
  };
}

/**
 * Whether a decision is known to have had no effect.
 * @param {unknown} failure
 * @returns {failure is ApiFailure}
 */
export const isRefusal = (failure) => failure instanceof ApiFailure && failure.status >= 400 && failure.status < 500;
