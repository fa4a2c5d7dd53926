package dev.sluice.app.cluster;

import dev.sluice.app.broker.Loopback;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * How commands find a running {@code sluice dev}: it leaves a note in the user's home folder, and holds a lock on it
 * for as long as it lives. Kafka's usual port is never guessed, since it may be a tunnel to a real cluster.
 */
public final class LocalDev {
    private record Note(String bootstrapServers, String prefix, String url, String registry) {}

    private LocalDev() {}

    /** The cluster that the settings name, or else that of the one {@code sluice dev} that is running. */
    public static Cluster unlessNamed(Settings settings) {
        return settings.find(Catalog.BOOTSTRAP_SERVERS)
                .map(servers -> Cluster.at(servers, settings))
                .orElseGet(() -> find(settings));
    }

    /** The address that the settings name, or else where the one {@code sluice dev} that is running serves HTTP. */
    public static URI urlUnlessNamed(Settings settings) {
        return settings.find(Catalog.SERVICE_URL).orElseGet(() -> {
            if (settings.isSet(Catalog.BOOTSTRAP_SERVERS)) {
                throw CommandFailure.usage(
                        "bootstrap_servers names a cluster, but this command speaks HTTP. Give --url.");
            }
            return URI.create(find("--url", Note::url).url());
        });
    }

    /** Closing the result takes the note away. */
    public static AutoCloseable announce(Cluster cluster) {
        Path note = notes().resolve(cluster.bootstrapServers().replace(':', '_'));
        try {
            Files.createDirectories(notes());
            FileChannel file = FileChannel.open(
                    note, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
            file.write(StandardCharsets.UTF_8.encode(
                    cluster.bootstrapServers() + "\n" + cluster.topics().prefix() + "\nhttp://"
                            + Loopback.address(cluster.settings().get(Catalog.HTTP_PORT)) + "\n"
                            + registry(cluster.settings()) + "\n"));
            // Past the text, since some systems let nobody read what is locked.
            file.lock(Integer.MAX_VALUE, 1, false);
            return () -> {
                Files.deleteIfExists(note);
                file.close();
            };
        } catch (IOException e) {
            LoggerFactory.getLogger(LocalDev.class)
                    .warn("Cannot write {}, so other commands need --bootstrap-servers", note);
            return () -> {};
        }
    }

    /** Credentials stay out of the note. */
    private static String registry(Settings settings) {
        return settings.find(Catalog.SCHEMA_REGISTRY_URL).orElse(List.of()).stream()
                .map(url -> url.getScheme() + "://" + url.getRawAuthority().replaceFirst(".*@", "") + url.getRawPath())
                .collect(Collectors.joining(","));
    }

    private static Cluster find(Settings settings) {
        Note dev = find("--bootstrap-servers", Note::bootstrapServers);
        return Cluster.at(
                dev.bootstrapServers(),
                settings.withFallback(Catalog.TOPICS_PREFIX, dev.prefix())
                        .withFallback(Catalog.SCHEMA_REGISTRY_URL, dev.registry()));
    }

    private static Note find(String flag, Function<Note, String> valueOfFlag) {
        List<Note> running = new ArrayList<>();
        try (Stream<Path> notes = Files.isDirectory(notes()) ? Files.list(notes()) : Stream.empty()) {
            for (Path note : notes.sorted().toList()) {
                if (isHeld(note)) {
                    String[] lines = Files.readString(note).split("\n", -1);
                    running.add(new Note(lines[0], lines[1], lines[2], lines[3]));
                }
            }
        } catch (IOException e) {
            throw CommandFailure.usage("cannot look for `sluice dev` in " + notes() + ". Give " + flag + ".");
        }
        if (running.isEmpty()) {
            throw CommandFailure.usage("no `sluice dev` is running here. Start one, or give " + flag + ".");
        }
        if (running.size() > 1) {
            throw CommandFailure.usage("several `sluice dev` are running. Choose with " + flag + ": "
                    + running.stream().map(valueOfFlag).collect(Collectors.joining(" or ")));
        }
        return running.get(0);
    }

    private static boolean isHeld(Path note) throws IOException {
        try (FileChannel file = FileChannel.open(note)) {
            return file.tryLock(Integer.MAX_VALUE, 1, true) == null;
        }
    }

    private static Path notes() {
        return Path.of(System.getProperty("user.home"), ".cache", "sluice", "dev");
    }
}
