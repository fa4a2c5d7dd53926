package dev.sluice.app.review;

import dev.sluice.topology.decision.Action;
import dev.sluice.topology.queue.ItemStatus;

/** Where the API's words differ from the arbiter's: a client finds an item under the word by which it decided it. */
final class Words {
    private Words() {}

    static String forAction(String action) {
        return action.replaceFirst("^mark_", "");
    }

    static String forStatus(String status) {
        return status.equals(ItemStatus.SENT_BACK.code()) ? Action.REGENERATE.code() : status;
    }
}
