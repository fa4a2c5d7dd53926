import { filtersOf, queuePath } from "../queue/filters.js";
import { ApiFailure, itemPath, request } from "../service/api.js";
import { mayDecide } from "../service/user.js";
import { go, href } from "../shell/router.js";
import { age, contractName } from "../text/words.js";
import { badge, button, notice } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { emptyState } from "../ui/states.js";
import { decisionBar } from "./decision-bar.js";
import { DraftPane } from "./draft-pane.js";
import { evidencePane } from "./evidence.js";
import { faultList } from "./fault-list.js";
import { documentPane, outcomeNotice } from "./outcome.js";
import { nextAddress, noteOpened, previousAddress } from "./walk.js";

/** @typedef {import("../service/types.js").Item} Item */

/** @type {import("../shell/router.js").Page} */
export const itemPage = {
  path: "item",
  title: "Item",
  unlisted: true,
  async show(visit) {
    try {
      showItem(await request("GET", itemPath(visit.query.id ?? "none"), { signal: visit.signal }), visit);
    } catch (failure) {
      if (!(failure instanceof ApiFailure && failure.status === 404)) throw failure;
      const home = h("a", { href: href("queue") }, "Go to the queue");
      fill(visit.view, emptyState("There is no such item", "A decided item is kept for a limited time.", home));
    }
  },
};

/**
 * @param {Item} item
 * @param {import("../shell/router.js").Visit} visit
 */
function showItem(item, { view, query, signal }) {
  for (const fault of item.errors) {
    // A stop reason has no place in the text, but the cut that it reports has.
    if (fault.code === "cut_off" && fault.start == null) fault.start = fault.end = item.output.length;
  }
  const filters = filtersOf(query);
  const queue = href(queuePath(item.kind), { ...filters, cursor: query.cursor });
  const back = () => go(queue);
  const next = () => nextAddress(item, filters, query.cursor, signal).then(go, () => signal.aborted || back());
  noteOpened(item.review_id);
  bindKeys(
    "Move",
    [
      { key: "j", does: "Skip to the next item", run: next },
      { key: "k", does: "The item before", run: () => go(previousAddress(item.review_id) ?? queue) },
      { key: "q", does: "Back to the queue", run: back },
    ],
    signal,
  );
  const open = item.status === "pending" && mayDecide();
  const evidence = evidencePane(item, signal);
  const draft = open && item.kind === "review" ? new DraftPane(item, signal) : null;
  const facts = [contractName(item.schema), item.model, `prompt ${item.prompt_version}`, `${age(item.created_at)} old`];
  fill(
    view,
    h(
      "div",
      { class: "item-heading" },
      item.kind === "review" && badge(item.reason),
      item.status !== "pending" && badge(item.status),
      h("h1", { title: item.request_id }, item.request_id),
      h("p", { class: "muted" }, facts.join(" · ")),
      button("Queue", back, { key: "q", style: "quiet" }),
      button(open ? "Skip" : "Next", next, { key: "j", style: "quiet" }),
    ),
    item.kind === "audit"
      ? notice("info", "This answer passed its contract and was delivered. Is its content right?")
      : h("section", { class: "why", "aria-label": "Why it was held" }, faultList(item.errors, evidence.reveal)),
    h("div", { class: "panes" }, evidence.element, draft?.element ?? documentPane(item)),
    open ? decisionBar(item, draft, next, signal) : outcomeNotice(item),
  );
  evidence.reveal(0);
}
