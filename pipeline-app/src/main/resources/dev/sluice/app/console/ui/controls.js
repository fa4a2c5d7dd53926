import { label } from "../text/words.js";
import { h } from "./dom.js";
import { keyName } from "./keys.js";

/** @param {string} key */
export const keyHint = (key) => h("kbd", { "aria-hidden": "true" }, keyName(key));

/**
 * A button, which a double click presses once.
 * @param {string} text
 * @param {() => unknown} press
 * @param {{key?: string, style?: "primary" | "danger" | "quiet"}} [looks]
 */
export function button(text, press, { key, style } = {}) {
  const click = (/** @type {MouseEvent} */ event) => event.detail > 1 || press();
  return h("button", { type: "button", class: style, "aria-keyshortcuts": key, click }, text, key && keyHint(key));
}

/**
 * A reason or a status.
 * @param {string} code
 */
export const badge = (code) => h("span", { class: "badge", "data-code": code }, label(code));

/**
 * @param {"info" | "warning" | "error"} tone
 * @param {string} text
 * @param {...import("./dom.js").Child} actions
 */
export const notice = (tone, text, ...actions) =>
  h("div", { class: `notice ${tone}`, role: tone === "error" ? "alert" : "status" }, h("p", {}, text), actions);
