import { request } from "../service/api.js";
import { codeView, revealFault } from "../text/code-view.js";
import { label, moment } from "../text/words.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { emptyState, load } from "../ui/states.js";
import { faultList } from "./fault-list.js";
import { trailList } from "./trail.js";

/** @typedef {import("../service/types.js").Item} Item */

/**
 * What a reviewer judges by, as tabs.
 * @param {Item} item
 * @param {AbortSignal} signal
 */
export function evidencePane(item, signal) {
  const tabs = [
    { key: "o", name: "Output", build: () => output(item) },
    { key: "m", name: "Attempt", does: "The model's attempt", build: () => attempt(item) },
    { key: "x", name: "Context", build: () => context(item) },
    { key: "s", name: "Schema", build: () => schema(item, signal) },
    { key: "t", name: "Trail", build: () => [trailList(item)] },
  ].map((tab, index) => ({
    ...tab,
    button: button(tab.name, () => select(index), { key: tab.key, style: "quiet" }),
    panel: h("div", { class: "scroll", role: "region", "aria-label": tab.name, tabindex: 0 }),
  }));
  let selected = 0;
  let fault = 0;

  /** @param {number} index */
  function select(index) {
    selected = index;
    tabs.forEach((tab, each) => {
      tab.button.ariaPressed = String(each === index);
      tab.panel.hidden = each !== index;
    });
    if (!tabs[index].panel.hasChildNodes()) fill(tabs[index].panel, tabs[index].build());
  }

  /** @param {number} index */
  function reveal(index) {
    fault = index;
    select(0);
    revealFault(tabs[0].panel, index);
  }

  bindKeys(
    "Read",
    [
      ...tabs.map(({ key, name, does = name }, index) => ({
        key,
        does,
        run: () => select(selected === index ? 0 : index),
      })),
      { key: "n", does: "Next fault in the output", run: () => reveal((fault + 1) % item.errors.length) },
    ],
    signal,
  );
  select(0);
  const buttons = tabs.map((tab) => tab.button);
  const panels = tabs.map((tab) => tab.panel);
  const element = h(
    "section",
    { class: "card", "aria-label": "Evidence" },
    h("header", { class: "tabs" }, buttons),
    panels,
  );
  return { element, reveal };
}

/** @param {Item} item */
function output({ output, errors, alternatives }) {
  return [
    output.trim() ? codeView(output, errors) : emptyState("The output is empty", "The model sent no text."),
    ...alternatives.flatMap((text, index) => [h("h3", {}, `Further choice ${index + 1}`), codeView(text)]),
  ];
}

/** @param {Item} item */
function attempt({ repair }) {
  if (!repair) return [emptyState("No attempt", "No model was asked to repair this answer.")];
  return [
    h("h3", {}, `${repair.kind === "format" ? "Format repair" : label(repair.kind)} by ${repair.model ?? "a model"}`),
    faultList(repair.errors),
    repair.reply ? codeView(repair.reply) : emptyState("No reply", ""),
  ];
}

/** @param {Item} item */
function context(item) {
  const repairs = item.changes.map(({ kind, pointer }) => `${label(kind)} ${pointer}`.trim());
  const facts = Object.entries({
    Project: item.project,
    Task: item.task_type,
    "Stop reason": item.finish_reason ?? "not given",
    Arrived: moment(item.created_at),
    "Edits by Sluice": repairs.join("\n") || "none",
    "Review id": item.review_id,
  }).flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]);
  return [
    h("dl", { class: "facts" }, facts),
    h("h3", {}, item.context_text ? "The producer's context" : "The producer sent no context"),
    codeView(item.context_text ?? ""),
  ];
}

/**
 * @param {Item} item
 * @param {AbortSignal} signal
 */
function schema({ schema: { name, version } }, signal) {
  const place = h("div");
  load(place, signal, async () => {
    const path = `contracts/${encodeURIComponent(name)}/${encodeURIComponent(version)}`;
    fill(place, codeView((await request("GET", path, { signal })).schema_text));
  });
  return [place];
}
