import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { keyGroups, keyName } from "../ui/keys.js";

/** Lists the shortcuts that are bound right now. */
export function showKeySheet() {
  const line = (/** @type {import("../ui/keys.js").Shortcut} */ { key, does }) =>
    h("div", {}, h("dt", {}, does), h("dd", {}, h("kbd", {}, keyName(key))));
  const sections = [...keyGroups]
    .reverse()
    .map(({ title, shortcuts }) => h("section", {}, h("h3", {}, title), h("dl", {}, shortcuts.map(line))));
  const close = button("Close", () => sheet.close());
  const sheet = openDialog(
    "Keyboard shortcuts",
    h("div", { class: "key-sheet" }, sections),
    h("footer", {}, h("p", { class: "muted" }, "Esc leaves a field, so that single keys work again."), close),
  );
}
