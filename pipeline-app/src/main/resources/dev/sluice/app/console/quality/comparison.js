import { count, label } from "../text/words.js";
import { h } from "../ui/dom.js";
import { emptyState } from "../ui/states.js";
import { svg } from "./chart.js";
import { DIMENSIONS, byName, filtersOf, menu } from "./choices.js";
import { RATES, ask, percent } from "./figures.js";
import { faultName } from "./lists.js";

/** @typedef {import("./figures.js").Figures} Figures */
/** @typedef {{value: number, low: number, high: number}} Estimate */

/** @type {Record<string, string>} */
const TONES = { no_worse: "badge good", regression: "badge bad", too_little_traffic: "badge" };
const COMPARABLE = ["prompt_version", "model", "schema_version"];

/**
 * Two versions side by side, with the gate's verdict.  Unless one is chosen, on the busiest contract.
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 */
export async function comparison(query, signal) {
  const compare = COMPARABLE.includes(query.compare) ? query.compare : COMPARABLE[0];
  const scope = { ...filtersOf(query), [compare]: "", since: query.since };
  /** @type {Figures[]} */
  const rows = (await ask("", { ...scope, by: `contract,${compare}` }, signal)).rows;
  const contracts = [...new Set(rows.map((row) => row.contract))];
  const contract = query.contract?.split(":")[0] ?? query.of ?? contracts[0];
  const busiestFirst = rows.flatMap((row) => (row.contract === contract ? row[compare] : []));
  const names = busiestFirst.toSorted(byName);
  // Versions are set against the one before them, and models against the busiest.
  const ranked = compare === "model" ? busiestFirst.slice(0, 2) : names;
  const candidate = query.candidate ?? ranked.at(-1);
  const baseline = query.baseline ?? ranked.findLast((name) => name !== candidate);
  const possible = baseline && candidate && baseline !== candidate;
  const sides = { ...scope, contract: query.contract ?? contract, compare, baseline, candidate };
  const gate = possible && (await ask("/gate", sides, signal));

  const choices = (/** @type {string[]} */ values) => values.map((value) => [value, value]);
  const anew = { ...query, baseline: "", candidate: "" };
  const same = { ...query, baseline, candidate };
  const kinds = COMPARABLE.map((name) => [name, DIMENSIONS[name]]);
  return h(
    "section",
    { class: "card comparison", "aria-label": "Side by side" },
    h(
      "header",
      {},
      h("h2", {}, "Side by side"),
      gate && h("span", { class: TONES[gate.verdict] }, label(gate.verdict)),
      h(
        "div",
        { class: "filters" },
        !query.contract && menu("of", "On", choices(contracts), contract, (of) => ({ ...anew, of })),
        menu("compare", "Compare", kinds, compare, (value) => ({ ...anew, compare: value })),
        baseline && menu("baseline", "Baseline", choices(names), baseline, (name) => ({ ...same, baseline: name })),
        baseline && menu("candidate", "Candidate", choices(names), candidate, (name) => ({ ...same, candidate: name })),
      ),
    ),
    gate
      ? result(gate, query.since)
      : emptyState("Nothing to compare yet", "It takes two different ones with traffic in this period."),
  );
}

/**
 * @param {Figures} gate
 * @param {string} since
 */
function result(gate, since) {
  const side = (/** @type {string} */ name) =>
    h(
      "th",
      {},
      h("i", { class: `swatch ${name}` }),
      gate[name].name,
      " ",
      h("small", {}, count(gate[name].total, "response")),
    );
  const rates = gate.rates.map((/** @type {Figures} */ line) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, RATES[line.rate]),
      h("td", {}, estimate(line.baseline), gate.adjusted_for_mix && h("small", {}, ", weighted")),
      h("td", { class: line.regression && "bad" }, estimate(line.candidate)),
      h("td", { class: "intervals" }, line.baseline && line.candidate && intervals(line.baseline, line.candidate)),
      h("td", {}, line.regression && h("span", { class: "badge bad" }, "Worse")),
    ),
  );
  const scope = { since, ...gate.filters, [gate.compare]: gate.candidate.name };
  const faults = gate.faults_that_grew
    .slice(0, 5)
    .map((/** @type {Figures} */ fault) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, faultName(fault.list, fault.name, scope)),
        h("td", {}, percent(fault.baseline)),
        h("td", {}, percent(fault.candidate)),
        h("td", { colspan: 2, class: "muted" }, label(fault.list).replace(/s$/, "")),
      ),
    );
  const head = h(
    "tr",
    {},
    h("th", {}, "Rate"),
    side("baseline"),
    side("candidate"),
    h("th", { colspan: 2 }, "95% intervals"),
  );
  const grown = faults.length > 0 && h("tr", {}, h("th", { colspan: 5 }, "Faults that grew"));
  return h(
    "div",
    { class: "scroll" },
    h("table", { class: "figures" }, h("thead", {}, head), h("tbody", {}, rates, grown, faults)),
    gate.notes.map((/** @type {string} */ note) => h("p", { class: "note" }, note)),
  );
}

/** @param {Estimate | null} rate */
const estimate = (rate) =>
  rate ? [h("b", {}, percent(rate.value)), " ", h("small", {}, `${percent(rate.low)} to ${percent(rate.high)}`)] : "–";

/**
 * @param {Estimate} baseline
 * @param {Estimate} candidate
 */
function intervals(baseline, candidate) {
  const low = Math.min(baseline.low, candidate.low);
  const span = Math.max(baseline.high, candidate.high) - low;
  const x = (/** @type {number} */ value) => `${3 + (94 * (value - low)) / span}%`;
  const bar = (/** @type {Estimate} */ rate, /** @type {string} */ side, /** @type {number} */ y) =>
    svg(
      "g",
      { class: side },
      svg("line", { x1: x(rate.low), x2: x(rate.high), y1: y, y2: y }),
      svg("circle", { cx: x(rate.value), cy: y, r: 3.5 }),
    );
  const bars = [bar(baseline, "baseline", 5), bar(candidate, "candidate", 15)];
  return svg("svg", { width: "100%", height: 20, "aria-hidden": "true" }, ...bars);
}
