import { count, shortened } from "../text/words.js";
import { h } from "../ui/dom.js";

const MOST_CHANGES = 50;
const MOST_CHARACTERS = 600;
const AROUND = 40;

/**
 * What a draft changes in the best reading, value by value.
 * @param {import("../service/types.js").Change[]} changes
 */
export function diffList(changes) {
  const lines = changes.slice(0, MOST_CHANGES).map(({ pointer, before_text, after_text }) => {
    const [before, after] = withoutLongSameness(before_text, after_text);
    return h(
      "li",
      {},
      h("code", {}, pointer || "(the document)"),
      before !== null && h("del", {}, shortened(before, MOST_CHARACTERS)),
      after !== null && h("ins", {}, shortened(after, MOST_CHARACTERS)),
    );
  });
  const more =
    changes.length > MOST_CHANGES && h("li", {}, `and ${count(changes.length - MOST_CHANGES, "other change")}`);
  return h("ul", { class: "diff", "aria-label": "Your changes" }, lines, more);
}

/**
 * Cuts what two long values share at either end, so that one changed word can be seen.
 * @param {string | null} before
 * @param {string | null} after
 */
function withoutLongSameness(before, after) {
  if (before === null || after === null) return [before, after];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [from, back] = [Math.max(0, head - AROUND), Math.max(0, tail - AROUND)];
  return [before, after].map((text) => (from ? "…" : "") + text.slice(from, text.length - back) + (back ? "…" : ""));
}
