package dev.sluice.app.settings;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of one setting, from which its variable, its validation and its row in the manual follow.
 *
 * @param name as in the settings file, where a dot is a level of nesting
 * @param defaultText the default as a user would write it; null if there is none
 */
public record Setting<T>(
        String name, SettingType<T> type, @Nullable String defaultText, String description) {
    static final String VARIABLE_PREFIX = "SLUICE_";

    public String variable() {
        return variableFor(name);
    }

    /** Names that give one variable are one setting, so {@code http.port} may also be written {@code http-port}. */
    static String variableFor(String name) {
        return VARIABLE_PREFIX + name.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
    }
}
