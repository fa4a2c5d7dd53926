import { go, href } from "../shell/router.js";
import { h } from "../ui/dom.js";

/** @type {Record<string, string>} */
export const DIMENSIONS = {
  contract: "Contract",
  schema_version: "Schema version",
  model: "Model",
  prompt_version: "Prompt",
  project: "Project",
  task_type: "Task",
  input_length: "Input tokens",
  output_length: "Output tokens",
};

/** Only one of these can be used at a time, since they are counted apart. */
const SPLITS = ["project", "task_type", "input_length", "output_length"];
const PERIODS = { "15m": "15 minutes", "1h": "Hour", "6h": "6 hours", "24h": "Day", "7d": "Week", "30d": "30 days" };

export const byName = new Intl.Collator("en", { numeric: true }).compare;

/** @param {Record<string, string>} query */
export const filtersOf = (query) =>
  Object.fromEntries(Object.entries(query).filter(([name, value]) => value && Object.hasOwn(DIMENSIONS, name)));

/**
 * A list that changes the page's address.
 * @param {string} id
 * @param {string} title
 * @param {string[][]} choices values, each with its text
 * @param {string} chosen
 * @param {(value: string) => Record<string, string>} query
 */
export function menu(id, title, choices, chosen, query) {
  const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { id, change: () => go(href("quality", query(select.value))) },
    all.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  return h("label", { class: chosen && choices[0]?.[0] === "" ? "filter set" : "filter" }, title, select);
}

/**
 * @param {Record<string, string>} query with its period and split
 * @param {Record<string, string[]>} values
 */
export function filterBar(query, values) {
  /** @type {(name: string, split: string, value: string) => Record<string, string>} */
  const choose = (name, split, value) => {
    const next = { ...query };
    if (value && SPLITS.includes(split)) {
      for (const other of SPLITS) if (other !== split) delete next[other];
      if (SPLITS.includes(next.by)) next.by = split;
    }
    if (name === "contract") for (const stale of ["of", "baseline", "candidate", "schema_version"]) delete next[stale];
    return { ...next, [name]: value };
  };
  const filters = Object.entries(DIMENSIONS)
    .filter(([name]) => query[name] || values[name].length > 1)
    .map(([name, title]) => {
      const choices = [["", "Any"], ...values[name].toSorted(byName).map((value) => [value, value])];
      return menu(`filter-${name}`, title, choices, query[name] ?? "", (value) => choose(name, name, value));
    });
  const splits = [...Object.entries(DIMENSIONS), ["none", "Nothing"]];
  return h(
    "div",
    { class: "filters", role: "search" },
    menu("since", "Last", Object.entries(PERIODS), query.since, (since) => ({ ...query, since })),
    menu("by", "Split by", splits, query.by, (by) => choose("by", by, by)),
    filters,
    Object.keys(filtersOf(query)).length > 0 &&
      h("a", { href: href("quality", { since: query.since, by: query.by }) }, "Clear"),
  );
}
