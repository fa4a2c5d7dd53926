import { mayDecide } from "../service/user.js";
import { href } from "../shell/router.js";
import { label, number } from "../text/words.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { rejectGroup } from "./bulk-reject.js";

/**
 * The groups of like failures, largest first.
 * @param {import("../service/types.js").Group[]} groups
 * @param {Record<string, string>} filters
 * @param {AbortSignal} signal
 */
export function groupList(groups, filters, signal) {
  const rejectable = mayDecide() && (filters.status ?? "pending") === "pending";
  const lines = groups.map((group) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: href("queue", { ...filters, group: group.group }), title: group.message },
        h("b", {}, number(group.count)),
        h(
          "span",
          {},
          label(group.code),
          " ",
          h("code", {}, group.pointer),
          h("small", {}, `${group.contract} · ${label(group.reason)}`),
        ),
      ),
      rejectable && button("Reject…", () => rejectGroup(group, filters, signal), { style: "quiet" }),
    ),
  );
  bindKeys(
    "Groups",
    [{ key: "g", does: "Go to the groups", run: () => lines[0]?.querySelector("a")?.focus() }],
    signal,
  );
  return h(
    "aside",
    { class: "card groups", "aria-label": "Like failures" },
    h("h2", {}, "Like failures"),
    h("ul", { class: "scroll" }, lines),
  );
}
