package dev.sluice.app.client;

import dev.sluice.app.settings.SettingsOptions;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tail",
        description = {
            "Show committed outcomes as they happen, starting ten minutes back.",
            "Writes for people on a terminal, and JSON Lines otherwise."
        },
        footer = {
            "  sluice tail review dead-letter",
            "  sluice tail --request-id req_41",
            "  sluice tail validated --from-beginning --no-follow > delivered.jsonl"
        })
public final class TailCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "KIND",
            completionCandidates = Kinds.class,
            description = "validated, review, dead-letter, rejected, metrics or alerts (default: the first four).")
    List<String> kinds = new ArrayList<>();

    @Option(
            names = "--request-id",
            paramLabel = "ID",
            description = "Look through everything for this request, then stop. Exits 1 if it has no outcome.")
    @Nullable
    String requestId;

    @Option(names = "--since", paramLabel = "AGE", description = "Start this far back, such as 2h or 7d.")
    @Nullable
    String since;

    @Option(names = "--from-beginning", description = "Start at the oldest record that is kept.")
    boolean fromBeginning;

    @Option(names = "--follow", negatable = true, description = "Wait for more, or stop at the present end.")
    @Nullable
    Boolean follow;

    @Option(names = "--json", negatable = true, description = "Write JSON Lines, or for people, wherever it goes.")
    @Nullable
    Boolean json;

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Mixin
    private SettingsOptions settings = new SettingsOptions();

    static final class Kinds implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(Feed.values()).map(Feed::toString).iterator();
        }
    }

    @Override
    public Integer call() {
        Tail.run(settings.load(), this);
        return 0;
    }
}
