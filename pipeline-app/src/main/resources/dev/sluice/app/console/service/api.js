import { sentence } from "../text/words.js";

const PATIENCE_MS = 60_000;

/** An answer other than 2xx. The status is 0 where none came. */
export class ApiFailure extends Error {
  /**
   * @param {number} status
   * @param {{error?: string, message?: string, by?: string, errors?: import("./types.js").Fault[]}} body
   */
  constructor(status, body) {
    super(sentence(body.message ?? `Sluice answered with status ${status}.`));
    this.status = status;
    this.body = body;
  }
}

/** @type {() => Promise<unknown>} */
let signIn;

/** @param {() => Promise<unknown>} ask runs on a 401, after which the request is sent again */
export function whenSignedOut(ask) {
  signIn = ask;
}

/**
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path relative to `api/`, so that a proxy may serve the console under any prefix
 * @param {{body?: object, signal?: AbortSignal}} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, signal } = {}) {
  const response = await fetch(`api/${path}`, {
    method,
    headers: { "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(signal ? [signal] : [])]),
    // A release must outlive the tab that sends it.
    keepalive: method === "DELETE",
  }).catch(() => null);
  const answer = response?.status === 204 ? {} : await response?.json().catch(() => null);
  signal?.throwIfAborted();
  if (!response) throw new ApiFailure(0, { message: "Sluice does not answer. Check that it is running." });
  if (response.status === 401 && path !== "session") {
    await signIn();
    return request(method, path, { body, signal });
  }
  if (!response.ok || !answer) throw new ApiFailure(response.status, answer ?? {});
  return answer;
}

/** @param {string} reviewId */
export const itemPath = (reviewId) => `reviews/${encodeURIComponent(reviewId)}`;

/**
 * @param {Record<string, string>} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<import("./types.js").Listing>}
 */
export const listItems = (query, signal) => request("GET", `reviews?${new URLSearchParams(query)}`, { signal });

/**
 * @param {Record<string, string>} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<import("./types.js").Summary>}
 */
export const summarize = (query, signal) => request("GET", `reviews/summary?${new URLSearchParams(query)}`, { signal });
