import { go, href } from "../shell/router.js";
import { label, number, shortened } from "../text/words.js";
import { h } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";

/**
 * The API's filters, which have the same names in the console's address.
 * @type {Record<string, string>}
 */
const NAMES = {
  status: "Status",
  contract: "Contract",
  reason: "Reason",
  model: "Model",
  prompt_version: "Prompt",
  older_than: "Older than",
  newer_than: "Newer than",
  pointer: "Field",
  group: "Group",
  request_id: "Request",
};
const STATUSES = {
  review: ["decided", "approved", "rejected", "regenerate", "replayed", "all"],
  audit: ["decided", "right", "wrong", "all"],
};
const AGES = ["15m", "1h", "1d", "7d"];

/** @param {"review" | "audit"} kind */
export const queuePath = (kind) => (kind === "audit" ? "audit" : "queue");

/** @param {Record<string, string>} query */
export const filtersOf = (query) =>
  Object.fromEntries(Object.entries(query).filter(([name, value]) => value && Object.hasOwn(NAMES, name)));

/**
 * @param {"review" | "audit"} kind
 * @param {Record<string, string>} filters
 * @param {import("../service/types.js").Summary} summary
 * @param {AbortSignal} signal
 */
export function filterBar(kind, filters, summary, signal) {
  const path = queuePath(kind);
  /** @type {Record<string, string[][]>} values, each with its text */
  const menus = { status: STATUSES[kind].map((status) => [status, label(status)]) };
  for (const name of ["contract", ...(kind === "review" ? ["reason"] : []), "model", "prompt_version"]) {
    const text = name === "reason" ? label : String;
    menus[name] = summary.facets[name].map(({ value, count }) => [value, `${text(value)} (${number(count)})`]);
  }
  menus.older_than = AGES.map((age) => [age, age]);

  const selects = Object.entries(menus).map(([name, choices]) => {
    const chosen = filters[name] ?? "";
    const all = [["", name === "status" ? "Pending" : "Any"], ...choices];
    if (!all.some(([value]) => value === chosen)) all.push([chosen, chosen]);
    /** @type {HTMLSelectElement} */
    const select = h(
      "select",
      { id: `filter-${name}`, change: () => go(href(path, { ...filters, [name]: select.value })) },
      all.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
    );
    return h("label", { class: chosen ? "filter set" : "filter" }, NAMES[name], select);
  });
  const chips = Object.entries(filters)
    .filter(([name]) => !(name in menus))
    .map(([name, value]) =>
      h(
        "a",
        { class: "filter set", href: href(path, { ...filters, [name]: null }), title: "Remove this filter" },
        name === "group" ? "One group ×" : `${NAMES[name]} ${shortened(value, 40)} ×`,
      ),
    );
  bindKeys(
    "Filters",
    [
      { key: "f", does: "Go to the filters", run: () => selects[0].focus() },
      { key: "x", does: "Clear the filters", run: () => go(href(path)) },
    ],
    signal,
  );
  const clear = Object.keys(filters).length > 0 && h("a", { href: href(path) }, "Clear");
  return h("div", { class: "filters", role: "search" }, selects, chips, clear);
}
