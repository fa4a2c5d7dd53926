import { request } from "../service/api.js";

/** @typedef {Record<string, any>} Figures Counts and rates, under the names of a metrics record. */
/** @typedef {{name: string, count: number}} Fault */
/** @typedef {Figures & {series?: Figures[]}} Row */

/**
 * @typedef {object} Report
 * @property {string} from
 * @property {string} to
 * @property {number} step_seconds
 * @property {string[]} by
 * @property {Figures} overall
 * @property {Row[]} rows
 * @property {Record<string, string[]>} values
 */

/** @type {Record<string, string>} */
export const RATES = {
  schema_valid_rate: "Valid as written",
  json_parse_rate: "Parsed",
  manual_review_rate: "Sent to review",
  auto_repair_rate: "Repair tried",
  repair_success_rate: "Repair succeeded",
  average_retry_count: "Model calls per response",
};

/** @param {number | null | undefined} share */
export const percent = (share) => (share == null ? "–" : `${(100 * share).toFixed(1)}%`);

/**
 * @param {string} rate
 * @param {number | null} value
 */
export const shown = (rate, value) => (rate === "average_retry_count" ? (value?.toFixed(3) ?? "–") : percent(value));

/**
 * @param {Report} report
 * @param {Row} row
 */
export const rowName = (report, row) => report.by.map((name) => row[name]).join(" · ") || "All";

/**
 * @param {"" | "/gate" | "/alerts"} path
 * @param {Record<string, string | undefined>} query empty values are left out
 * @param {AbortSignal} signal
 */
export function ask(path, query, signal) {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) if (value) search.set(name, value);
  return request("GET", `quality${path}?${search}`, { signal });
}
