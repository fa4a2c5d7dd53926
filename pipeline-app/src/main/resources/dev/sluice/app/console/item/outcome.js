import { codeView } from "../text/code-view.js";
import { label, moment } from "../text/words.js";
import { button, notice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { emptyState } from "../ui/states.js";
import { reload } from "../shell/router.js";
import { drafts } from "./drafts.js";

/** @typedef {import("../service/types.js").Item} Item */

/**
 * The document of an item that cannot be edited.
 * @param {Item} item
 */
export function documentPane(item) {
  const text = item.payload_text ?? item.best_reading_text;
  const title = item.kind === "audit" ? "Delivered payload" : item.payload_text ? "Approved payload" : "Best reading";
  const unsent = drafts.get(item.review_id);
  const discard = () => {
    drafts.drop(item.review_id);
    reload();
  };
  return h(
    "section",
    { class: "card", "aria-label": title },
    h("header", {}, h("h2", {}, title)),
    h(
      "div",
      { class: "scroll", tabindex: 0 },
      text ? codeView(text) : emptyState("No reading", "No document could be read from the output."),
      unsent !== null && [
        notice("info", "Your own draft is kept below.", button("Discard", discard)),
        codeView(unsent),
      ],
    ),
  );
}

/**
 * Stands in for the buttons where there is nothing to decide.
 * @param {Item} item
 */
export function outcomeNotice({ status, decision }) {
  if (status === "pending") return notice("info", "You have the viewer role, which can read but not decide.");
  if (status === "superseded") return notice("info", "Another copy of this answer has been delivered.");
  const who = decision ? ` by ${decision.by}, ${moment(decision.at)}` : "";
  return notice("info", `${label(status)}${who}${decision?.comment ? `: ${decision.comment}` : "."}`);
}
