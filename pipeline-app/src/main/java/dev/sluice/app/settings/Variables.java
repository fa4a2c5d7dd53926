package dev.sluice.app.settings;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Picks the settings out of a process's environment. */
final class Variables {
    /** What Kubernetes sets in every pod, for each service whose name starts with {@code sluice}. */
    private static final Pattern SERVICE_LINK = Pattern.compile(
            "\\w+_(SERVICE_HOST|SERVICE_PORT(_\\w+)?|PORT_\\d+_(TCP|UDP|SCTP)(_\\w+)?)=.*|\\w+_PORT=(tcp|udp|sctp)://.*");

    private Variables() {}

    static List<Entry> read(Map<String, String> environment) {
        return new TreeMap<>(environment)
                .entrySet().stream()
                        .filter(variable -> variable.getKey().startsWith(Setting.VARIABLE_PREFIX))
                        .filter(variable -> !SERVICE_LINK
                                .matcher(variable.getKey() + "=" + variable.getValue())
                                .matches())
                        .map(variable -> new Entry(nameOf(variable.getKey()), variable.getValue(), variable.getKey()))
                        .toList();
    }

    private static String nameOf(String variable) {
        return variable.substring(Setting.VARIABLE_PREFIX.length())
                .toLowerCase(Locale.ROOT)
                .replace('_', '.');
    }
}
