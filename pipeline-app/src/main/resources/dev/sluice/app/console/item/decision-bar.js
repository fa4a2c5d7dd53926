import { refreshBacklog } from "../service/backlog.js";
import { user } from "../service/user.js";
import { reload } from "../shell/router.js";
import { label, shortened } from "../text/words.js";
import { button, notice } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { messageOf } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { holdClaim, sendClaim } from "./claim.js";
import { decider, isRefusal } from "./decider.js";
import { drafts } from "./drafts.js";
import { faultList } from "./fault-list.js";

/** @typedef {import("../service/types.js").Action} Action */
/** @typedef {{action: Action, key: string, name: string, style?: "primary" | "danger"}} Choice */

/** Nobody reads an item this fast, so a decision that comes sooner was meant for the item before. */
const UNREAD_MS = 500;

/** @type {Record<"review" | "audit", Choice[]>} */
const CHOICES = {
  review: [
    { action: "regenerate", key: "g", name: "Regenerate" },
    { action: "reject", key: "r", name: "Reject", style: "danger" },
    { action: "approve", key: "a", name: "Approve", style: "primary" },
  ],
  audit: [
    { action: "wrong", key: "w", name: "Wrong", style: "danger" },
    { action: "right", key: "a", name: "Right", style: "primary" },
  ],
};

/**
 * The comment, the buttons that decide a pending item, and whatever stands in their way.
 * @param {import("../service/types.js").Item} item
 * @param {import("./draft-pane.js").DraftPane | null} draft null for an audit sample
 * @param {() => unknown} next opens the next item
 * @param {AbortSignal} signal
 */
export function decisionBar(item, draft, next, signal) {
  const send = decider(item.review_id);
  const choices = CHOICES[item.kind];
  const comment = h("input", { "aria-label": "Comment", placeholder: "Comment (optional): press c", maxlength: 1000 });
  const buttons = choices.map(({ action, key, name, style }) => button(name, () => decide(action), { key, style }));
  const [conflictPlace, problem] = [h("div"), h("div")];
  let unread = true;
  let sending = false;
  let blocked = false;

  const ready = () => !unread && !sending && !blocked && item.status === "pending";

  function update() {
    choices.forEach(({ action }, index) => {
      const failing = action === "approve" && draft?.verdict?.valid === false;
      buttons[index].ariaDisabled = String(!ready() || failing);
    });
    if (draft) draft.locked = sending;
  }

  /** @param {Action} action */
  async function decide(action) {
    if (!ready()) return;
    if (action === "approve" && draft?.verdict?.valid === false) {
      toast("The payload does not pass the contract yet.");
      return draft.focus();
    }
    if (!(await meant(action))) return;
    const asItStands = item.approvable && !draft?.edited;
    const payload_text = action === "approve" && !asItStands ? draft?.text : undefined;
    sending = true;
    update();
    fill(problem);
    try {
      item.status = (await send({ action, payload_text, comment: comment.value || undefined })).status;
      drafts.drop(item.review_id);
      toast(`${label(item.status)}: ${shortened(item.request_id, 60)}`);
      refreshBacklog();
      if (!signal.aborted) next();
    } catch (failure) {
      if (signal.aborted) toast(`Not confirmed for ${shortened(item.request_id, 60)}: ${messageOf(failure)}`);
      else explain(failure, action);
    }
    sending = false;
    update();
  }

  /** @param {Action} action */
  function meant(action) {
    if (!draft) return true;
    if (action !== "approve")
      return !draft.edited || confirmed(`Discard your edits and ${action}?`, `Discard and ${action}`);
    if (draft.attemptFaults.length > 0)
      return confirmed("Approve the attempt that Sluice refused?", "Approve", faultList(draft.attemptFaults));
    const doubt = h(
      "p",
      {},
      "Sluice could not tell that this is the model's whole answer, and you have not edited it.",
    );
    return draft.edited || item.approvable || confirmed("Approve this reading as it stands?", "Approve", doubt);
  }

  /**
   * @param {unknown} failure
   * @param {Action} action
   */
  function explain(failure, action) {
    if (!isRefusal(failure)) {
      const text = `It is not known yet whether the decision went through. Trying again is safe. ${messageOf(failure)}`;
      const retry = button("Try again", () => decide(action));
      fill(problem, notice("warning", text, retry));
    } else if (failure.status === 409) showConflict(failure);
    else {
      const causes = failure.body.errors?.slice(0, 3).map((fault) => fault.message);
      fill(problem, notice("error", `Nothing was decided: ${causes?.join("; ") || failure.message}`));
    }
  }

  /** @param {import("../service/api.js").ApiFailure | null} conflict */
  function showConflict(conflict) {
    if (item.status !== "pending") return;
    blocked = conflict !== null;
    update();
    if (!conflict) return fill(conflictPlace);
    const by = conflict.body.by ?? "Someone else";
    const onward = button("Next item", next, { key: "j" });
    if (conflict.body.error !== "claimed") {
      return fill(
        conflictPlace,
        notice("warning", `${by} has already decided this item.`, button("Show it", reload), onward),
      );
    }
    const takeOver = () => sendClaim("DELETE", item.review_id).then(reload, (failure) => toast(messageOf(failure)));
    const text = `${by} is working on this item. You can decide it once their claim ends.`;
    fill(conflictPlace, notice("warning", text, user.role === "operator" && button("Take over", takeOver), onward));
  }

  const approve = { key: "Mod+Enter", does: "Approve, from a field too", run: () => decide("approve") };
  bindKeys(
    "Decide",
    [
      ...choices.map(({ action, key, name }) => ({ key, does: name, decides: true, run: () => decide(action) })),
      ...(draft ? [approve] : []),
      { key: "c", does: "Write a comment", run: () => comment.focus() },
    ],
    signal,
  );
  draft?.addEventListener("change", update);
  holdClaim(item, signal, (conflict) => sending || showConflict(conflict));
  setTimeout(() => {
    unread = false;
    update();
  }, UNREAD_MS);
  update();
  return h("div", { class: "decision" }, conflictPlace, problem, h("div", { class: "actions" }, comment, buttons));
}
