import { button } from "./controls.js";
import { h } from "./dom.js";

/**
 * Opens a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} content
 */
export function openDialog(title, ...content) {
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, close: () => dialog.remove() }, h("h2", {}, title), ...content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone. The focus never starts on the button that does it.
 * @param {string} question
 * @param {string} verb
 * @param {...import("./dom.js").Child} content
 * @returns {Promise<boolean>}
 */
export function confirmed(question, verb, ...content) {
  const dialog = openDialog(
    question,
    content,
    h(
      "footer",
      {},
      button("Cancel", () => dialog.close()),
      button(verb, () => dialog.close("yes"), { style: "primary" }),
    ),
  );
  addEventListener("hashchange", () => dialog.close(), { once: true });
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
