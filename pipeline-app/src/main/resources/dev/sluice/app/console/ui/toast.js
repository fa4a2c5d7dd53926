import { fill, h } from "./dom.js";

const SHOWN_MS = 5000;

export const toasts = h("div", { class: "toasts", role: "status" });

/**
 * A line that outlives a change of page.
 * @param {string} text
 */
export function toast(text) {
  const line = h("p", {}, text);
  fill(toasts, line);
  setTimeout(() => line.remove(), SHOWN_MS);
}
