package dev.sluice.app.desk;

import dev.sluice.app.client.Filters;
import dev.sluice.engine.verdict.Reason;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that pick review items. Each is the API's filter of the same name. */
final class ItemFilters {
    @Mixin
    private Filters common = new Filters();

    @Option(names = "--status", paramLabel = "WORD", description = "pending, decided, all, approved, rejected...")
    private @Nullable String status;

    @Option(names = "--kind", paramLabel = "WORD", description = "review (default) or audit.")
    private @Nullable String kind;

    @Option(names = "--pointer", paramLabel = "POINTER", description = "Only items with an error in this field.")
    private @Nullable String pointer;

    @Option(names = "--group", paramLabel = "ID", description = "Only this group of like failures.")
    private @Nullable String group;

    Map<String, String> query() {
        if (!"audit".equals(kind)) {
            common.requireReasonAmong(Reason.values());
        }
        Map<String, String> query = common.query();
        query.compute("status", (name, unset) -> status);
        query.compute("kind", (name, unset) -> kind);
        query.compute("pointer", (name, unset) -> pointer);
        query.compute("group", (name, unset) -> group);
        return query;
    }
}
