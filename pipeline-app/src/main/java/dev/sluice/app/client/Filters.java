package dev.sluice.app.client;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.engine.verdict.Coded;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that pick review items or dead letters. */
public final class Filters {
    @Option(names = "--contract", paramLabel = "NAME[:VERSION]", description = "Only this contract.")
    public @Nullable String contract;

    @Option(
            names = {"--reason", "--cause"},
            paramLabel = "CODE",
            description = "Only this reason of an item, or cause of a dead letter.")
    public @Nullable String reason;

    @Option(names = "--model", paramLabel = "NAME", description = "Only this model.")
    public @Nullable String model;

    @Option(names = "--prompt-version", paramLabel = "NAME", description = "Only this prompt version.")
    public @Nullable String promptVersion;

    @Option(names = "--request-id", paramLabel = "ID", description = "Only this request.")
    public @Nullable String requestId;

    @Option(names = "--older-than", paramLabel = "AGE", description = "Such as 15m, 2h or 7d.")
    public @Nullable String olderThan;

    @Option(names = "--newer-than", paramLabel = "AGE", description = "Such as 15m, 2h or 7d.")
    public @Nullable String newerThan;

    /** A misspelt reason would match nothing, and look like an empty queue. */
    public void requireReasonAmong(Coded[] known) {
        List<String> codes = Stream.of(known).map(Coded::code).toList();
        if (reason != null && !codes.contains(reason)) {
            throw CommandFailure.usage("there is no reason " + reason + "; choose from " + String.join(", ", codes));
        }
    }

    /** As the parameters of {@code /api/reviews}, to which the caller may add. */
    public Map<String, String> query() {
        Map<String, String> query = new HashMap<>();
        query.compute("contract", (name, unset) -> contract);
        query.compute("reason", (name, unset) -> reason);
        query.compute("model", (name, unset) -> model);
        query.compute("prompt_version", (name, unset) -> promptVersion);
        query.compute("request_id", (name, unset) -> requestId);
        query.compute("older_than", (name, unset) -> olderThan);
        query.compute("newer_than", (name, unset) -> newerThan);
        return query;
    }
}
