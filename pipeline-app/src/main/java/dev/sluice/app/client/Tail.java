package dev.sluice.app.client;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.Terminal;
import dev.sluice.app.registry.RegistryException;
import dev.sluice.app.settings.Settings;
import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The work of {@code sluice tail}. */
final class Tail {
    private static final String RECENT = "10m";

    private static final int MAX_SORTED = 100;

    private Tail() {}

    static void run(Settings settings, TailCommand flags) {
        Set<Feed> feeds = flags.kinds.isEmpty()
                ? Follower.OUTCOMES
                : flags.kinds.stream().map(Tail::feed).collect(Collectors.toSet());
        String requestId = flags.requestId;
        boolean follow = Objects.requireNonNullElse(flags.follow, requestId == null);
        boolean json = Objects.requireNonNullElse(flags.json, !Terminal.showsOutput());
        Instant since = since(flags);
        PrintStream out = new PrintStream(new BufferedOutputStream(System.out), false, StandardCharsets.UTF_8);
        boolean found = false;
        List<Sighting> unshown = new ArrayList<>();
        boolean passedOver = false;
        try (Follower follower = new Follower(Connection.to(settings), feeds, since)) {
            // The error is that of a closed pipe: nobody reads any more.
            while ((follow || !follower.caughtUp()) && !System.out.checkError()) {
                for (Sighting record : follower.poll()) {
                    Optional<String> fault = record.fault();
                    if (fault.isPresent()) {
                        passedOver = true;
                        System.err.println(Terminal.printable(fault.get()));
                    } else if (requestId == null || requestId.equals(record.requestId())) {
                        found = true;
                        unshown.add(record);
                    }
                }
                // The steps of one request lie on several topics, and the last line must be where it ended.
                if (requestId == null || follower.caughtUp() || unshown.size() >= MAX_SORTED) {
                    unshown.sort(Comparator.comparing(Sighting::time));
                    unshown.forEach(record -> out.println(json ? record.json() : record.summary()));
                    unshown.clear();
                    out.flush();
                }
            }
        } catch (RegistryException e) {
            out.flush();
            throw CommandFailure.usage(String.valueOf(e.getMessage()));
        }
        if (passedOver) {
            throw CommandFailure.failed("some records could not be read");
        }
        if (requestId != null && !found) {
            throw CommandFailure.failed("no outcome has the request_id " + requestId);
        }
    }

    private static Instant since(TailCommand flags) {
        if (flags.since != null && flags.fromBeginning) {
            throw CommandFailure.usage("give --since or --from-beginning, not both");
        }
        if (flags.since == null && (flags.fromBeginning || flags.requestId != null)) {
            return Instant.EPOCH;
        }
        long age = Ages.milliseconds("--since", Objects.requireNonNullElse(flags.since, RECENT));
        return Instant.ofEpochMilli(Math.max(0, System.currentTimeMillis() - age));
    }

    private static Feed feed(String kind) {
        return Arrays.stream(Feed.values())
                .filter(feed -> kind.replace('_', '-').matches("(?i)" + feed + "s?"))
                .findAny()
                .orElseThrow(() ->
                        CommandFailure.usage("cannot follow " + kind + "; choose from " + List.of(Feed.values())));
    }
}
