import { href } from "../shell/router.js";
import { number } from "../text/words.js";
import { notice } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { emptyState, messageOf } from "../ui/states.js";
import { chart } from "./chart.js";
import { DIMENSIONS, filterBar, filtersOf } from "./choices.js";
import { comparison } from "./comparison.js";
import { RATES, ask, shown } from "./figures.js";
import { alertList, costs, faultList, rowTable } from "./lists.js";

const REFRESH_MS = 10_000;
const FAULT_LISTS = ["failing_fields", "failure_reasons", "repair_kinds"];

/** @type {import("../shell/router.js").Page} */
export const qualityPage = {
  path: "quality",
  title: "Quality",
  async show({ view, query: given, signal }) {
    const query = { since: "1h", by: "prompt_version", ...given };
    const content = h("div", { class: "quality" }, await parts(query, signal));
    const trouble = h("div", { hidden: true });
    fill(view, trouble, content);

    // Nothing is replaced under a user's hands: a list of choices may be open.
    let touched = 0;
    for (const event of ["pointerdown", "keydown"]) view.addEventListener(event, () => (touched = Date.now()));
    const refresh = async () => {
      try {
        const fresh = !document.hidden && (await parts(query, signal));
        if (fresh && Date.now() - touched > REFRESH_MS) replace(content, fresh);
        trouble.hidden = true;
      } catch (failure) {
        fill(trouble, notice("warning", `These figures may be out of date. ${messageOf(failure)}`));
        trouble.hidden = false;
      }
      if (!signal.aborted) setTimeout(refresh, REFRESH_MS);
    };
    setTimeout(refresh, REFRESH_MS);
  },
};

/**
 * Keeps the focus on the same control or link.
 * @param {HTMLElement} content
 * @param {import("../ui/dom.js").Child[]} fresh
 */
function replace(content, fresh) {
  const name = (/** @type {Element | null} */ element) => element?.id || element?.getAttribute("href");
  const focused = content.contains(document.activeElement) && name(document.activeElement);
  fill(content, fresh);
  const controls = /** @type {HTMLElement[]} */ ([...content.querySelectorAll("select, a")]);
  controls.find((control) => name(control) === focused)?.focus({ preventScroll: true });
}

/**
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 * @returns {Promise<import("../ui/dom.js").Child[]>}
 */
async function parts(query, signal) {
  const filters = filtersOf(query);
  const scope = { ...filters, since: query.since };
  /** @type {[import("./figures.js").Report, {items: import("./figures.js").Figures[]}, HTMLElement]} */
  const [report, alerts, compared] = await Promise.all([
    ask("", { ...scope, by: query.by, series: "true" }, signal),
    ask("/alerts", filters, signal),
    comparison(query, signal),
  ]);
  const all = report.overall;
  const figure = (/** @type {number} */ value, /** @type {string} */ name) =>
    value > 0 && h("p", {}, h("b", {}, number(value)), ` ${name}`);
  const top = [
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Quality"),
      figure(all.total, "responses"),
      figure(all.dead_letters, "dead-lettered"),
    ),
    filterBar(query, report.values),
    alerts.items.length > 0 && alertList(alerts.items, query.since),
  ];
  if (report.rows.length === 0) {
    const wider = h("a", { href: href("quality", { since: "30d" }) }, "Show everything of the last 30 days");
    const text = "Rates appear a few seconds after the first response arrives.";
    return [...top, h("div", { class: "card" }, emptyState("No responses in this period", text, wider))];
  }
  const charts = Object.entries(RATES).map(([rate, title]) =>
    h(
      "section",
      { class: "card", "aria-label": title },
      h("header", {}, h("h2", {}, title), h("b", {}, shown(rate, all[rate]))),
      chart(report, rate, title),
    ),
  );
  const faults = FAULT_LISTS.filter((list) => all[list]).map((list) => faultList(list, all[list], scope));
  return [
    ...top,
    rowTable(report, DIMENSIONS[query.by] ?? ""),
    h("div", { class: "panels" }, charts),
    compared,
    faults.length > 0 && h("div", { class: "panels" }, faults),
    h("div", { class: "panels pair" }, costs(all)),
  ];
}
