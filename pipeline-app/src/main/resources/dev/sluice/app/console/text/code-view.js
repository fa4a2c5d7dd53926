import { h } from "../ui/dom.js";
import { COLOUR_LIMIT, paint } from "./paint.js";

const BLOCK = 8_000;

/**
 * Where a block of a long text ends: after a line if one ends near, and never inside a surrogate pair.
 * @param {string} text
 * @param {number} from
 */
function blockEnd(text, from) {
  const limit = from + BLOCK;
  if (text.length <= COLOUR_LIMIT || limit >= text.length) return text.length;
  const line = text.slice(from, limit).lastIndexOf("\n");
  if (line > BLOCK / 2) return from + line + 1;
  return (text.codePointAt(limit - 1) ?? 0) > 0xffff ? limit + 1 : limit;
}

/**
 * Read-only text with its faults marked. A long one comes in blocks, which are laid out only once in view.
 * @param {string} text
 * @param {import("../service/types.js").Fault[]} [faults]
 */
export function codeView(text, faults = []) {
  const view = h("div", { class: "code" });
  for (let from = 0, to; from < text.length; from = to) {
    to = blockEnd(text, from);
    view.append(h("div", { class: text.length > COLOUR_LIMIT && "block" }, paint(text, faults, from, to)));
  }
  return view;
}

/**
 * Scrolls a fault's mark into view and sets it off from the others.
 * @param {Element} view
 * @param {number} index
 */
export function revealFault(view, index) {
  const marks = [...view.querySelectorAll("mark")].filter((mark) =>
    mark.classList.toggle("current", mark.matches(`[data-faults~="${index}"]`)),
  );
  // Blocks out of view have only a guessed height, which would move the mark once it is known.
  const block = marks[0]?.parentElement;
  for (const near of [block?.previousElementSibling, block]) near?.classList.remove("block");
  marks[0]?.firstElementChild?.scrollIntoView({ block: "center" });
}
