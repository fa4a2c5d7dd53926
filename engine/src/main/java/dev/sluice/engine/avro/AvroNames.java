package dev.sluice.engine.avro;

import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Avro's names are ASCII letters, digits and underscores, and do not start with a digit. */
final class AvroNames {
    private static final Pattern LEGAL = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern FORBIDDEN = Pattern.compile("[^A-Za-z0-9_]+");
    private static final Pattern READABLE = Pattern.compile("[ -~]*[A-Za-z0-9][ -~]*");

    private AvroNames() {}

    static boolean isLegal(String name) {
        return LEGAL.matcher(name).matches();
    }

    /** A legal name that resembles the text. Where little of the text would be left, its hash tells it from others. */
    static String nearest(String text) {
        if (isLegal(text)) {
            return text;
        }
        String name = FORBIDDEN.matcher(text).replaceAll("_");
        name = isLegal(name) ? name : "_" + name;
        return READABLE.matcher(text).matches() ? name : hashed(name, text);
    }

    /** A distinct name for each key, whatever their order. A legal key is always its own name. */
    static Map<String, String> ofFields(Set<String> keys) {
        Map<String, Long> claims =
                keys.stream().collect(Collectors.groupingBy(AvroNames::nearest, Collectors.counting()));
        Set<String> taken = new HashSet<>(claims.keySet());
        Map<String, String> names = new HashMap<>();
        for (String key : new TreeSet<>(keys)) {
            String name = nearest(key);
            names.put(key, isLegal(key) || claims.getOrDefault(name, 0L) == 1 ? name : claim(name, key, taken));
        }
        return names;
    }

    /** Takes the name, or if that is taken, the name with a hash of what it stands for. */
    static String claim(String name, String meaning, Set<String> taken) {
        String free = name;
        while (!taken.add(free)) {
            free = hashed(free, meaning);
        }
        return free;
    }

    private static String hashed(String name, String text) {
        return name + "_" + HexFormat.of().toHexDigits(text.hashCode());
    }
}
