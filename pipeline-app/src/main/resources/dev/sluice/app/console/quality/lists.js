import { href } from "../shell/router.js";
import { age, label, moment, number } from "../text/words.js";
import { h } from "../ui/dom.js";
import { RATES, percent, rowName, shown } from "./figures.js";

/** @typedef {import("./figures.js").Figures} Figures */

const FAULTS_SHOWN = 8;
const ROWS_SHOWN = 50;
const ALERTS_SHOWN = 4;

/**
 * The queue's filter for each list that has review items.
 * @type {Record<string, string>}
 */
const QUEUE_FILTERS = { failing_fields: "pointer", failure_reasons: "reason" };

/**
 * @param {string} title
 * @param {...import("../ui/dom.js").Child} content
 */
const card = (title, ...content) =>
  h("section", { class: "card", "aria-label": title }, h("header", {}, h("h2", {}, title)), content);

/**
 * A fault, as a link to its review items where it has some.
 * @param {string} list
 * @param {string} name
 * @param {Record<string, string>} scope the filters, and the period
 */
export function faultName(list, name, { contract, schema_version: version, model, prompt_version, since }) {
  const text = name.startsWith("/") ? h("code", {}, name) : label(name);
  if (!QUEUE_FILTERS[list] || name === "other") return h("span", {}, text);
  const filters = { contract: contract && version ? `${contract}/${version}` : contract, model, prompt_version };
  const period = { status: "all", newer_than: /^\d+[a-z]+$/.test(since) ? since : null };
  return h("a", { href: href("queue", { ...filters, ...period, [QUEUE_FILTERS[list]]: name }) }, text);
}

/**
 * @param {string} list
 * @param {import("./figures.js").Fault[]} faults
 * @param {Record<string, string>} scope
 */
export function faultList(list, faults, scope) {
  const most = Math.max(...faults.map((fault) => fault.count));
  const lines = faults
    .slice(0, FAULTS_SHOWN)
    .map(({ name, count }) =>
      h(
        "li",
        {},
        faultName(list, name, scope),
        h("progress", { max: most, value: count, "aria-hidden": "true" }),
        h("b", {}, number(count)),
      ),
    );
  return card(label(list), lines.length ? h("ul", { class: "tallies" }, lines) : h("p", { class: "note" }, "None"));
}

/** @param {Figures} all */
export function costs(all) {
  const line = (/** @type {string} */ name, /** @type {string} */ value) =>
    h("li", {}, h("span", {}, name), h("b", {}, value));
  const counts = (/** @type {string[]} */ ...names) => names.map((name) => line(label(name), number(all[name])));
  const tokens = counts("input_tokens", "output_tokens", "repair_input_tokens", "repair_output_tokens");
  const marked = all.audited_right + all.audited_wrong;
  return [
    card("Tokens", h("ul", { class: "tallies" }, tokens)),
    "approved" in all &&
      card(
        "Reviewers",
        h(
          "ul",
          { class: "tallies" },
          counts("approved", "rejected", "sent_back", "replayed"),
          line("Audit accuracy", marked ? `${percent(all.audit_accuracy)} of ${number(marked)}` : "–"),
        ),
      ),
  ];
}

/**
 * The rates of each row, which is also the legend of the charts.
 * @param {import("./figures.js").Report} report
 * @param {string} title
 */
export function rowTable(report, title) {
  const titles = [title, "Responses", ...Object.values(RATES)];
  const rows = report.rows.slice(0, ROWS_SHOWN).map((row, index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("i", { class: row.series ? `swatch s${index}` : "swatch" }), rowName(report, row)),
      h("td", {}, number(row.total)),
      Object.keys(RATES).map((rate) => h("td", {}, shown(rate, row[rate]))),
    ),
  );
  const head = h(
    "tr",
    {},
    titles.map((text) => h("th", {}, text)),
  );
  const rest = report.rows.length - rows.length;
  return h(
    "section",
    { class: "card rows", "aria-label": "Rates" },
    h(
      "div",
      { class: "scroll", tabindex: 0 },
      h("table", { class: "figures" }, h("thead", {}, head), h("tbody", {}, rows)),
      rest > 0 && h("p", { class: "note" }, `${number(rest)} smaller ones are not shown.`),
    ),
  );
}

/**
 * Those that still stand come first.
 * @param {Figures[]} alerts
 * @param {string} since
 */
export function alertList(alerts, since) {
  const sorted = alerts.toSorted((a, b) => Number(a.status === "recovered") - Number(b.status === "recovered"));
  const lines = sorted.map((alert) => {
    const group = { since, contract: alert.schema_name, schema_version: alert.schema_version, model: alert.model };
    const sides = { baseline: alert.baseline_prompt_version, candidate: alert.prompt_version };
    return h(
      "li",
      {},
      h("span", { class: alert.status === "recovered" ? "badge good" : "badge bad" }, label(alert.status)),
      h("a", { href: href("quality", { ...group, ...(sides.baseline !== sides.candidate && sides) }) }, alert.message),
      h("small", { title: moment(alert.time) }, `${age(alert.time)} ago`),
    );
  });
  const scrolls = lines.length > ALERTS_SHOWN;
  return h(
    "section",
    { class: "card", "aria-label": "Alerts" },
    h("ul", { class: scrolls ? "alerts long" : "alerts" }, lines),
  );
}
