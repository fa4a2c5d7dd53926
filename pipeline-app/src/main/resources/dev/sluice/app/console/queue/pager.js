import { go, href } from "../shell/router.js";
import { count, number } from "../text/words.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";

/**
 * Cursors only lead forward, so the way back is remembered: the address of the page before each one.
 * @type {Map<string, string>}
 */
const before = new Map();

/**
 * @param {string} path
 * @param {Record<string, string>} place
 * @param {import("../service/types.js").Listing} listing
 * @param {number} total
 * @param {AbortSignal} signal
 */
export function pager(path, place, { items, next }, total, signal) {
  const here = href(path, place);
  const forward = () => {
    if (!next) return;
    const there = href(path, { ...place, cursor: next });
    before.set(there, here);
    go(there);
  };
  const back = () => place.cursor && go(before.get(here) ?? href(path, { ...place, cursor: null }));
  bindKeys(
    "Pages",
    [
      { key: "n", does: "Next page", run: forward },
      { key: "p", does: "Previous page", run: back },
    ],
    signal,
  );
  const buttons = [button("Previous", back, { key: "p" }), button("Next", forward, { key: "n" })];
  buttons[0].disabled = !place.cursor;
  buttons[1].disabled = !next;
  const shown = `${number(items.length)} of ${count(total, "item")}, oldest first`;
  return h("footer", {}, h("p", { class: "muted" }, shown), buttons);
}
