import { listItems, request } from "../service/api.js";
import { refreshBacklog } from "../service/backlog.js";
import { reload } from "../shell/router.js";
import { count, number } from "../text/words.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { messageOf } from "../ui/states.js";
import { toast } from "../ui/toast.js";

const MOST_AT_ONCE = 10_000;
const BATCH = 500;

let busy = false;

/**
 * The ids are fixed before the question is asked, so that nothing is rejected that arrived after it.
 * @param {import("../service/types.js").Group} group
 * @param {Record<string, string>} filters
 * @param {AbortSignal} signal
 */
export async function rejectGroup(group, filters, signal) {
  if (busy) return;
  busy = true;
  try {
    const ids = await idsOf({ ...filters, group: group.group, limit: "1000" }, signal);
    const comment = h("input", { maxlength: 1000 });
    const agreed = await confirmed(
      `Reject ${count(ids.length, "item")}?`,
      `Reject ${count(ids.length, "item")}`,
      h("p", {}, `These answers to ${group.contract} fail like this one:`),
      h("blockquote", {}, group.message),
      ids.length === MOST_AT_ONCE && h("p", {}, `The oldest ${number(MOST_AT_ONCE)} are rejected at a time.`),
      h("p", {}, "They will not be delivered. This cannot be undone."),
      h("label", { class: "field" }, "Comment (optional)", comment),
    );
    if (!agreed) return;
    toast(await reject(ids, comment.value));
    refreshBacklog();
    if (!signal.aborted) reload();
  } catch (failure) {
    if (!signal.aborted) toast(messageOf(failure));
  } finally {
    busy = false;
  }
}

/**
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 */
async function idsOf(query, signal) {
  const ids = [];
  for (let page = query; ;) {
    const { items, next } = await listItems(page, signal);
    ids.push(...items.map((item) => item.review_id));
    if (!next || ids.length >= MOST_AT_ONCE) return ids.slice(0, MOST_AT_ONCE);
    page = { ...query, cursor: next };
  }
}

/**
 * @param {string[]} ids
 * @param {string} comment
 * @returns {Promise<string>} what came of it
 */
async function reject(ids, comment) {
  /** @type {{status: number}[]} */
  const results = [];
  let problem = "";
  for (let from = 0; from < ids.length && !problem; from += BATCH) {
    toast(`Rejecting… ${number(from)} of ${number(ids.length)}`);
    const body = { review_ids: ids.slice(from, from + BATCH), comment: comment || undefined };
    await request("POST", "reviews/reject", { body }).then(
      (answer) => results.push(...answer.results),
      (failure) => (problem = messageOf(failure)),
    );
  }
  const [rejected, taken] = [200, 409].map((status) => results.filter((result) => result.status === status).length);
  const unknown = ids.length - rejected - taken;
  return [
    `Rejected ${count(rejected, "item")}.`,
    taken && `${number(taken)} already decided or claimed.`,
    unknown && `${number(unknown)} not confirmed.`,
    problem,
  ]
    .filter(Boolean)
    .join(" ");
}
