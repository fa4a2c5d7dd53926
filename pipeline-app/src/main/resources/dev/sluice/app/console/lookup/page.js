import { trailList } from "../item/trail.js";
import { request } from "../service/api.js";
import { go, href } from "../shell/router.js";
import { contractName } from "../text/words.js";
import { badge } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { emptyState, load } from "../ui/states.js";

/** @typedef {import("../service/types.js").Item} Item */

/** @type {import("../shell/router.js").Page} */
export const lookupPage = {
  path: "lookup",
  title: "Look up",
  show({ view, query: { request_id = "" }, signal }) {
    const input = h("input", {
      type: "search",
      "aria-label": "Request id",
      placeholder: "request_id",
      value: request_id,
    });
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      go(href("lookup", { request_id: input.value }));
    };
    const results = h("div", { class: "scroll results" });
    fill(
      view,
      h("div", { class: "heading" }, h("h1", {}, "Look up a request")),
      h("form", { class: "lookup", role: "search", submit }, input, h("button", { class: "primary" }, "Look up")),
      results,
    );
    if (!request_id) {
      input.focus();
      return fill(results, emptyState("What became of an answer?", "See why it was held, who decided, when and why."));
    }
    return load(results, signal, async () => {
      // An id may have spaces of its own, so those of a careless paste go only if it is not found with them.
      let items = await trail(request_id, signal);
      const trimmed = request_id.trim();
      if (!items.length && trimmed && trimmed !== request_id) items = await trail(trimmed, signal);
      const none = "Only answers that were held or sampled have a trail, and a decided one is kept for a limited time.";
      fill(results, items.length ? items.map(card) : emptyState(`Nothing is known of ${request_id}`, none));
    });
  },
};

/**
 * @param {string} requestId
 * @param {AbortSignal} signal
 * @returns {Promise<Item[]>}
 */
async function trail(requestId, signal) {
  return (await request("GET", `trail?${new URLSearchParams({ request_id: requestId })}`, { signal })).items;
}

/** @param {Item} item */
function card(item) {
  return h(
    "article",
    { class: "card" },
    h(
      "header",
      {},
      badge(item.status),
      h("h2", {}, `${item.kind === "audit" ? "Audit sample of " : ""}${contractName(item.schema)}`),
      h("p", { class: "muted" }, `${item.model} · ${item.prompt_version}`),
      h("a", { href: href("item", { id: item.review_id }) }, "Open the item"),
    ),
    item.errors.length > 0 && h("p", { class: "prose" }, badge(item.reason), " ", item.errors[0].message),
    trailList(item),
  );
}
