import { drafts } from "../item/drafts.js";
import { go, href } from "../shell/router.js";
import { age, contractName, moment } from "../text/words.js";
import { badge } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";

/** @typedef {import("../service/types.js").Entry} Entry */

/**
 * @param {Entry[]} entries
 * @param {Record<string, string>} place the filters and cursor, which an item needs to find the next one
 * @param {AbortSignal} signal
 */
export function itemTable(entries, place, signal) {
  const addresses = entries.map((entry) => href("item", { id: entry.review_id, ...place }));
  const rows = entries.map((entry, index) => row(entry, addresses[index]));
  const move = (/** @type {number} */ step) => {
    const at = rows.findIndex((each) => each.contains(document.activeElement));
    rows[Math.max(0, at + step)]?.querySelector("a")?.focus();
  };
  bindKeys(
    "Items",
    [
      { key: "s", does: "Start with the first item", run: () => go(addresses[0]) },
      { key: "j", does: "Down; Enter opens", repeats: true, run: () => move(1) },
      { key: "k", does: "Up", repeats: true, run: () => move(-1) },
    ],
    signal,
  );
  const titles = ["State", "Item", "Contract and model", "Age"].map((title) => h("th", { scope: "col" }, title));
  return h(
    "div",
    { class: "scroll" },
    h("table", { class: "items" }, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, rows)),
  );
}

/**
 * @param {Entry} entry
 * @param {string} address
 */
function row(entry, address) {
  const first = entry.errors[0]?.message ?? entry.excerpt;
  const notes = [
    entry.request_id,
    entry.error_count > 1 && `${entry.error_count} faults`,
    entry.claim && `claimed by ${entry.claim.by}`,
    entry.decision && `by ${entry.decision.by}`,
    drafts.get(entry.review_id) !== null && "edited, not decided",
  ];
  const held = entry.status === "pending" && entry.kind === "review";
  return h(
    "tr",
    {},
    h("td", {}, badge(held ? entry.reason : entry.status)),
    h(
      "td",
      {},
      h("a", { href: address, title: first }, first || entry.request_id),
      h("small", {}, notes.filter(Boolean).join(" · ")),
    ),
    h("td", {}, contractName(entry.schema), h("small", {}, `${entry.model} · ${entry.prompt_version}`)),
    h("td", { title: moment(entry.created_at) }, age(entry.created_at)),
  );
}
