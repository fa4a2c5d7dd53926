import { h } from "../ui/dom.js";
import { INVISIBLE } from "./invisible.js";

/** @typedef {import("../service/types.js").Fault} Fault */
/** @typedef {{start: number, end: number, name: string}} Span */

/** Past this many characters, a text is shown without colours. */
export const COLOUR_LIMIT = 40_000;

const LONGEST_MARK = 400;
const TOKEN = /("(?:[^"\\\n]|\\.)*"?)([ \t]*:)?|(?<=[:,[]\s{0,80})(?:-?\d[\d.eE+-]*|true|false|null)(?=\s*[,\]}])/g;

/**
 * @param {string} text
 * @returns {Span[]} the keys, strings and literals of whatever looks like JSON
 */
function tokens(text) {
  return Array.from(text.matchAll(TOKEN), ({ index, 0: whole, 1: string, 2: colon }) => ({
    start: index,
    end: index + (string ?? whole).length,
    name: colon ? "key" : string ? "string" : "literal",
  }));
}

/**
 * @param {string} text
 * @returns {Span[]}
 */
function invisibles(text) {
  return Array.from(text.matchAll(INVISIBLE), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
    name: "invisible",
  }));
}

/**
 * Where a fault lies. One at the very end marks the last character, and a long one only its first line.
 * @param {Fault} fault
 * @param {string} text
 */
export function placeOf({ start, end }, text) {
  if (start == null || end == null || !text) return null;
  const from = Math.max(0, Math.min(start, text.trimEnd().length - 1));
  const lineEnd = end - from > LONGEST_MARK ? text.indexOf("\n", from) : -1;
  const to = lineEnd < 0 ? end : Math.min(end, lineEnd);
  return { start: from, end: Math.min(Math.max(to, from + 1), text.length) };
}

/**
 * Turns a stretch of text into nodes, with its faults marked. A mark lists its faults' indexes in `data-faults`.
 * @param {string} text
 * @param {Fault[]} faults
 */
export function paint(text, faults, from = 0, to = text.length) {
  const spans = text.length > COLOUR_LIMIT ? [] : [...tokens(text), ...invisibles(text)];
  /** @type {Map<number, string>} */
  const names = new Map();
  const marks = faults.flatMap((fault, index) => {
    const place = placeOf(fault, text);
    return place ? [{ ...place, index, message: fault.message }] : [];
  });
  const edges = [from, to, ...[...spans, ...marks].flatMap((span) => [span.start, span.end])];
  const cuts = [...new Set(edges)].filter((at) => at >= from && at <= to).sort((a, b) => a - b);
  const order = new Map(cuts.map((at, index) => [at, index]));
  for (const span of spans) {
    for (let cut = order.get(span.start) ?? 0; cuts[cut] < span.end; cut++) names.set(cuts[cut], span.name);
  }

  const painted = document.createDocumentFragment();
  /** @type {HTMLElement | null} */
  let mark = null;
  cuts.slice(0, -1).forEach((at, cut) => {
    const here = marks.filter(({ start, end }) => start <= at && at < end);
    const indexes = here.map(({ index }) => index).join(" ");
    if (!indexes) mark = null;
    else if (mark?.dataset.faults !== indexes) {
      const title = here.map(({ message }) => message).join("\n");
      mark = painted.appendChild(h("mark", { "data-faults": indexes, title }));
    }
    (mark ?? painted).append(h("span", { class: names.get(at) }, text.slice(at, cuts[cut + 1])));
  });
  return painted;
}
