import { queuePath } from "../queue/filters.js";
import { listItems } from "../service/api.js";
import { claimedByAnother } from "../service/user.js";
import { href } from "../shell/router.js";

const MOST_PAGES = 20;

/**
 * The addresses of the items opened since the queue was last shown, by review id, in order.
 * @type {Map<string, string>}
 */
const opened = new Map();

export const startWalk = () => opened.clear();

/** @param {string} reviewId */
export function noteOpened(reviewId) {
  opened.set(reviewId, location.hash);
}

/** @param {string} reviewId */
export function previousAddress(reviewId) {
  const ids = [...opened.keys()];
  return opened.get(ids[ids.indexOf(reviewId) - 1]);
}

/**
 * Finds what to open after an item: the next that nobody else has, then any older one, then the queue itself.
 * The queue is read afresh, because others are draining it too.
 * @param {import("../service/types.js").Entry} item
 * @param {Record<string, string>} filters
 * @param {string | undefined} cursor
 * @param {AbortSignal} signal
 */
export async function nextAddress(item, filters, cursor, signal) {
  const ids = [...opened.keys()];
  const passed = new Set(ids.slice(0, ids.indexOf(item.review_id) + 1));

  /**
   * @param {string | null | undefined} from
   * @param {number} since
   */
  async function search(from, since) {
    for (let page = 0; page < MOST_PAGES; page++) {
      const { items, next } = await listItems({ ...filters, kind: item.kind, ...(from && { cursor: from }) }, signal);
      const found = items.find(
        (entry) => !passed.has(entry.review_id) && !claimedByAnother(entry) && Date.parse(entry.created_at) >= since,
      );
      if (found) return href("item", { id: found.review_id, ...filters, cursor: from });
      if (!next) break;
      from = next;
    }
    return null;
  }

  return (
    (await search(cursor, Date.parse(item.created_at))) ??
    (await search(null, 0)) ??
    href(queuePath(item.kind), filters)
  );
}
