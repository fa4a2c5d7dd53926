package dev.sluice.app.settings;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The values that a setting takes.
 *
 * @param expected completes the sentence "it must be ..."
 * @param parser throws {@link IllegalArgumentException} for any other text
 */
public record SettingType<T>(String expected, Function<String, T> parser) {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d)");
    private static final Map<String, Long> MILLISECONDS =
            Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final Pattern SERVER = Pattern.compile("(?:\\w+://)?(?:[\\w.-]+|\\[[\\w:.%]+]):(\\d{1,5})");

    static final SettingType<Integer> PORT = integer(1, 65_535);
    static final SettingType<Path> PATH = new SettingType<>("a path", SettingType::path);
    static final SettingType<String> SERVERS = new SettingType<>("a list of host:port", SettingType::servers);

    static final SettingType<URI> URL =
            new SettingType<>("an http or https address, with no user or password", text -> url(text, false));
    static final SettingType<List<URI>> URLS = new SettingType<>("a list of http or https addresses", text -> {
        List<URI> urls =
                Stream.of(text.split("[,\\s]+")).map(each -> url(each, true)).toList();
        require(!urls.isEmpty());
        return urls;
    });
    static final SettingType<String> ANY_TEXT = new SettingType<>("text", text -> text);

    static SettingType<String> word(String... words) {
        return new SettingType<>(String.join(" or ", words), text -> {
            String word = text.toLowerCase(Locale.ROOT);
            require(List.of(words).contains(word));
            return word;
        });
    }

    static SettingType<Integer> integer(int least, int most) {
        return new SettingType<>("a whole number from " + least + " to " + most, text -> {
            int value = Integer.parseInt(text);
            require(value >= least && value <= most);
            return value;
        });
    }

    static SettingType<Duration> duration(String least, String most) {
        return new SettingType<>("a duration from " + least + " to " + most, text -> {
            long value = milliseconds(text);
            require(value >= milliseconds(least) && value <= milliseconds(most));
            return Duration.ofMillis(value);
        });
    }

    static SettingType<String> text(String expected, String pattern) {
        return new SettingType<>(expected, text -> {
            require(text.matches(pattern));
            return text;
        });
    }

    /** A list in the settings file, or entries with commas between them. */
    static SettingType<List<String>> list(String expected, String entryPattern) {
        return new SettingType<>("a list of " + expected, text -> {
            List<String> entries = List.of(text.split("\\s*[,\\n]\\s*"));
            require(!entries.isEmpty() && entries.stream().allMatch(entry -> entry.matches(entryPattern)));
            return entries;
        });
    }

    /** Reads a duration such as {@code 15m}, or throws {@link IllegalArgumentException}. */
    public static long milliseconds(String text) {
        Matcher parts = DURATION.matcher(text.toLowerCase(Locale.ROOT));
        require(parts.matches());
        return Long.parseLong(parts.group(1)) * MILLISECONDS.getOrDefault(parts.group(2), 0L);
    }

    /** No shell has expanded a tilde that comes from a file or follows an equals sign. */
    private static Path path(String text) {
        return text.startsWith("~/") ? Path.of(System.getProperty("user.home"), text.substring(2)) : Path.of(text);
    }

    /** With no scheme, only this machine is spoken to in the clear. */
    private static URI url(String text, boolean mayHaveUser) {
        boolean local = text.matches("(?i)(localhost|127(\\.\\d+){3}|\\[::1])([:/].*)?");
        URI url = URI.create(text.contains("://") ? text : (local ? "http://" : "https://") + text);
        require(String.valueOf(url.getScheme()).matches("(?i)https?")
                && url.getHost() != null
                && (mayHaveUser || url.getUserInfo() == null)
                && url.getPort() <= 65_535);
        return url;
    }

    private static String servers(String text) {
        List<String> servers = List.of(text.split("[,\\s]+"));
        require(!servers.isEmpty());
        for (String server : servers) {
            Matcher parts = SERVER.matcher(server);
            require(parts.matches() && Integer.parseInt(parts.group(1)) <= 65_535);
        }
        return String.join(",", servers);
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException();
        }
    }
}
