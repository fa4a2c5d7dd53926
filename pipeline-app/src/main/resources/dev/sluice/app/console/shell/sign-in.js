import { request } from "../service/api.js";
import { identify, user } from "../service/user.js";
import { notice } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { messageOf } from "../ui/states.js";

/** @type {Promise<void> | null} */
let asking = null;

/** Asks for a token over the page, so that a session that ends costs no work. Callers at one time share one dialog. */
export function signIn() {
  asking ??= ask().finally(() => (asking = null));
  return asking;
}

async function ask() {
  /** @type {import("../service/types.js").User | undefined} */
  let signedIn;
  while (!signedIn) signedIn = await showForm();
  if (user && (user.name !== signedIn.name || user.role !== signedIn.role)) {
    await identify();
    location.reload();
  }
}

/** @returns {Promise<import("../service/types.js").User | undefined>} nobody if the dialog was dismissed */
function showForm() {
  return new Promise((resolve) => {
    const token = h("input", { type: "password", required: true, autocomplete: "current-password" });
    const problem = h("div");
    const submit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      try {
        resolve(await request("POST", "session", { body: { token: token.value.trim() } }));
        dialog.close();
      } catch (failure) {
        fill(problem, notice("error", messageOf(failure)));
        token.select();
      }
    };
    const dialog = openDialog(
      "Sign in to Sluice",
      h(
        "p",
        { class: "muted" },
        "Use the access token that your operator gave you. Decisions are kept under its name.",
      ),
      h(
        "form",
        { submit },
        h("label", { class: "field" }, "Access token", token),
        problem,
        h("footer", {}, h("button", { class: "primary" }, "Sign in")),
      ),
    );
    dialog.addEventListener("close", () => resolve(undefined));
  });
}
