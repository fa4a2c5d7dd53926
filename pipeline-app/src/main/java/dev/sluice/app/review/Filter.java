package dev.sluice.app.review;

import dev.sluice.app.http.Refusal;
import dev.sluice.app.settings.SettingType;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Coded;
import dev.sluice.topology.queue.ItemKind;
import dev.sluice.topology.queue.ItemStatus;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which items a caller wants. */
final class Filter {
    static final String DECIDED = "decided";
    static final String ALL = "all";

    private static final List<String> NAMES = List.of(
            "kind",
            "status",
            "contract",
            "reason",
            "model",
            "prompt_version",
            "request_id",
            "group",
            "pointer",
            "older_than",
            "newer_than");
    private static final List<String> KINDS = codes(ItemKind.values()).toList();
    private static final List<String> STATUSES = Stream.concat(
                    codes(ItemStatus.values()).map(Words::forStatus), Stream.of(DECIDED, ALL))
            .toList();

    final String kind;
    final @Nullable String requestId;
    final @Nullable String group;

    /** The times of arrival that match, both inclusive. */
    final long earliest;

    final long latest;

    private final Map<String, String> given;
    private final Instant now;
    private final String status;
    private final @Nullable String contract;

    /** An unknown name is refused: a misspelt filter must not widen what is about to be rejected. */
    Filter(Map<String, String> given, Instant now) {
        given.keySet().stream().filter(name -> !NAMES.contains(name)).findAny().ifPresent(name -> {
            throw Refusal.badRequest("There is no filter " + name + ". There are: " + String.join(", ", NAMES) + ".");
        });
        this.given = given;
        this.now = now;
        kind = word("kind", ItemKind.REVIEW.code(), KINDS);
        status = word("status", Facets.PENDING, STATUSES);
        requestId = given.get("request_id");
        group = given.get("group");
        earliest = ago("newer_than", 0);
        latest = ago("older_than", Long.MAX_VALUE);
        String named = given.get("contract");
        contract = named == null ? null : normalised(named);
    }

    Filter inGroup(String id) {
        Map<String, String> narrower = new HashMap<>(given);
        narrower.put("group", id);
        return new Filter(narrower, now);
    }

    boolean wants(boolean pending) {
        return status.equals(ALL) || status.equals(Facets.PENDING) == pending;
    }

    /** Whether the counts of facets are enough to tell how many items match. */
    boolean looksOnlyAtFacets() {
        return Stream.of("request_id", "pointer", "older_than", "newer_than").noneMatch(given::containsKey);
    }

    boolean matches(Facets facets) {
        return kind.equals(facets.kind())
                && (status.equals(facets.status())
                        || status.equals(ALL)
                        || (status.equals(DECIDED) && !facets.isPending()))
                && (contract == null || (facets.contract() + "/").startsWith(contract))
                && allows("reason", facets.reason())
                && allows("model", facets.model())
                && allows("prompt_version", facets.promptVersion())
                && allows("group", facets.group());
    }

    /** The request and the age are left to the index, which reads only where they match. */
    boolean matches(Row row) {
        String pointer = given.get("pointer");
        return matches(row.facets()) && (pointer == null || row.pointers().contains(JsonValues.excerpt(pointer)));
    }

    private boolean allows(String name, String value) {
        return given.getOrDefault(name, value).equals(value);
    }

    private String word(String name, String byDefault, List<String> words) {
        String word = given.getOrDefault(name, byDefault);
        if (!words.contains(word)) {
            throw Refusal.badRequest(name + " must be one of: " + String.join(", ", words) + ".");
        }
        return word;
    }

    private long ago(String name, long byDefault) {
        String age = given.get(name);
        try {
            return age == null ? byDefault : now.toEpochMilli() - SettingType.milliseconds(age);
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest(name + " must be an age such as 90s, 15m, 2h or 7d.");
        }
    }

    private static String normalised(String contract) {
        String[] parts = contract.split("[/:]", 2);
        return parts[0] + "/" + (parts.length == 1 ? "" : new ContractId(parts[0], parts[1]).version() + "/");
    }

    private static Stream<String> codes(Coded[] values) {
        return Arrays.stream(values).map(Coded::code);
    }
}
