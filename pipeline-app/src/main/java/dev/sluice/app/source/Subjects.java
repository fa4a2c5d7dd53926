package dev.sluice.app.source;

import dev.sluice.engine.contract.ContractId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names under which a registry keeps contracts. They start as the topics do. */
record Subjects(String prefix) {
    /** The version starts at the last {@code .v} before a digit, or else at the last dot. */
    private static final Pattern NAME_AND_VERSION = Pattern.compile("([^/]+)\\.(v\\d[^/]*)|([^/]+)\\.([^./]+)");

    String contracts() {
        return prefix + ".contracts.";
    }

    String policies() {
        return prefix + ".policies.";
    }

    String contract(ContractId id) {
        return contracts() + id.name() + "." + id.version();
    }

    String policy(ContractId id) {
        return policies() + id.name() + "." + id.version();
    }

    String referenced(String path) {
        return prefix + ".references." + path.replace('/', '.');
    }

    /** Where a folder would have it, with no suffix, as in {@code code_review/v2}. Null if it names no version. */
    static @Nullable String stem(String nameAndVersion) {
        Matcher parts = NAME_AND_VERSION.matcher(nameAndVersion);
        if (!parts.matches()) {
            return null;
        }
        return parts.group(1) != null ? parts.group(1) + "/" + parts.group(2) : parts.group(3) + "/" + parts.group(4);
    }
}
