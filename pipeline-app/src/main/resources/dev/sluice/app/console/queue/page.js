import { startWalk } from "../item/walk.js";
import { listItems, summarize } from "../service/api.js";
import { backlog, backlogEvents } from "../service/backlog.js";
import { duration, label, number } from "../text/words.js";
import { href, reload } from "../shell/router.js";
import { fill, h } from "../ui/dom.js";
import { emptyState } from "../ui/states.js";
import { filterBar, filtersOf, queuePath } from "./filters.js";
import { groupList } from "./groups.js";
import { pager } from "./pager.js";
import { itemTable } from "./table.js";

/** @typedef {import("../service/types.js").Summary} Summary */

/**
 * @param {"review" | "audit"} kind
 * @param {string} title
 * @returns {import("../shell/router.js").Page}
 */
function queuePage(kind, title) {
  return {
    path: queuePath(kind),
    title,
    count: (summary) => summary.pending[kind],
    async show({ view, query, signal }) {
      const filters = filtersOf(query);
      const place = query.cursor ? { ...filters, cursor: query.cursor } : filters;
      const [listing, summary] = await Promise.all([
        listItems({ ...place, kind }, signal),
        summarize({ ...filters, kind }, signal),
      ]);
      const filled = listing.items.length > 0;
      startWalk();
      fill(
        view,
        h("div", { class: "heading" }, h("h1", {}, title), figures(kind, summary, filters.status)),
        filterBar(kind, filters, summary, signal),
        h(
          "div",
          { class: "queue" },
          h(
            "section",
            { class: "card", "aria-label": "Items" },
            filled ? itemTable(listing.items, place, signal) : nothing(kind, Object.keys(place).length > 0),
            filled && pager(queuePath(kind), place, listing, summary.total, signal),
          ),
          filled && kind === "review" && groupList(summary.groups, filters, signal),
        ),
      );
      // Rows never move under a reader, but an empty queue fills by itself.
      const refill = () => backlog && backlog.pending[kind] > 0 && reload();
      if (summary.pending[kind] === 0 && !filled) backlogEvents.addEventListener("change", refill, { signal });
    },
  };
}

/**
 * @param {"review" | "audit"} kind
 * @param {Summary} summary
 */
function figures(kind, { total, oldest_age_seconds: oldest, audit }, status = "pending") {
  const figure = (/** @type {string} */ value, /** @type {string} */ name) => h("p", {}, h("b", {}, value), ` ${name}`);
  const marked = audit.right + audit.wrong;
  return [
    figure(number(total), status === "all" ? "in all" : label(status).toLowerCase()),
    oldest !== null && figure(duration(oldest), "oldest"),
    kind === "audit" &&
      marked > 0 &&
      figure(`${((100 * audit.right) / marked).toFixed(1)}%`, `right, of ${number(marked)} marked`),
  ];
}

/**
 * @param {"review" | "audit"} kind
 * @param {boolean} filtered
 */
function nothing(kind, filtered) {
  if (filtered) {
    const all = h("a", { href: href(queuePath(kind)) }, "Show all that is pending");
    return emptyState("Nothing here", "No item matches these filters.", all);
  }
  return kind === "review"
    ? emptyState("All clear", "Answers that Sluice cannot deliver without guessing will appear here.")
    : emptyState("No samples to mark", "Set audit_sample in a contract to copy a share of its deliveries here.");
}

export const reviewPage = queuePage("review", "Review queue");
export const auditPage = queuePage("audit", "Audit samples");
