import { button } from "./controls.js";
import { fill, h } from "./dom.js";

/**
 * What stands where there is nothing to show.
 * @param {string} title
 * @param {string} text
 * @param {...import("./dom.js").Child} actions
 */
export const emptyState = (title, text, ...actions) =>
  h("div", { class: "state" }, h("h2", {}, title), text && h("p", {}, text), actions);

/** @param {unknown} failure */
export const messageOf = (failure) => (failure instanceof Error ? failure.message : String(failure));

/**
 * Shows that something is loading until `show` fills the place, and offers another try if it fails.
 * @param {HTMLElement} place
 * @param {AbortSignal} signal
 * @param {() => unknown} show
 */
export async function load(place, signal, show) {
  fill(place, h("div", { class: "state loading", role: "status" }, "Loading…"));
  try {
    await show();
  } catch (failure) {
    if (signal.aborted) return;
    const retry = button("Try again", () => load(place, signal, show));
    const state = emptyState("This could not be loaded", messageOf(failure), retry);
    state.role = "alert";
    fill(place, state);
  }
}
