import { label, moment } from "../text/words.js";
import { h } from "../ui/dom.js";

/** @param {import("../service/types.js").Item} item */
export function trailList({ trail }) {
  return h(
    "ol",
    { class: "trail" },
    trail.map(({ at, event, by, comment }) =>
      h(
        "li",
        {},
        h("b", {}, label(event)),
        by && ` by ${by}`,
        h("time", { datetime: at }, moment(at)),
        comment && h("blockquote", {}, comment),
      ),
    ),
  );
}
