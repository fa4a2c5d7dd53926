package dev.sluice.app.client;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.settings.SettingType;

/** Ages as flags give them. */
public final class Ages {
    private Ages() {}

    public static long milliseconds(String flag, String text) {
        try {
            return SettingType.milliseconds(text);
        } catch (IllegalArgumentException e) {
            throw CommandFailure.usage(flag + " must be an age such as 90s, 15m, 2h or 7d, not " + text);
        }
    }
}
