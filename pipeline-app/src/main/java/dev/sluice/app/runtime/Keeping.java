package dev.sluice.app.runtime;

import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Config;

/** How a topic that exists keeps its records, against the settings that Sluice would have given it. */
record Keeping(Map<String, String> wanted, Config actual) {
    static final String POLICY = "cleanup.policy";
    static final String TIME = "retention.ms";
    static final String SIZE = "retention.bytes";
    static final String UNLIMITED = "-1";

    /** Why the topic would lose state, or records that have not been read. */
    Optional<String> loss() {
        String policy = wanted.getOrDefault(POLICY, "");
        if (policy.equals("compact") && deletes() && !(isUnlimited(TIME) && isUnlimited(SIZE))) {
            return Optional.of("deletes old records, but holds state: set cleanup.policy=compact");
        } else if (policy.equals("delete") && value(POLICY).contains("compact")) {
            return Optional.of("keeps only the last record of a key, but each counts: set cleanup.policy=delete");
        }
        return Optional.empty();
    }

    /** The settings that would make it keep records as long as Sluice says, if it does not. */
    Optional<String> shortfall() {
        String time = wanted.get(TIME);
        if (time == null || !deletes()) {
            return Optional.empty();
        }
        boolean longEnough =
                isUnlimited(TIME) || (!time.equals(UNLIMITED) && Long.parseLong(value(TIME)) >= Long.parseLong(time));
        return longEnough && isUnlimited(SIZE)
                ? Optional.empty()
                : Optional.of(TIME + "=" + time + "," + SIZE + "=" + UNLIMITED);
    }

    private boolean deletes() {
        return value(POLICY).contains("delete");
    }

    private boolean isUnlimited(String name) {
        return value(name).startsWith("-");
    }

    /** Some services that speak Kafka's protocol leave settings out. */
    private String value(String name) {
        var entry = actual.get(name);
        return entry == null || entry.value() == null ? UNLIMITED : entry.value();
    }
}
