package dev.sluice.topology.outcome;

import java.util.Arrays;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs a failure of our own on one record. Its message is left out, since it may quote the payload. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
    private static final int LOGGED_FRAMES = 5;

    private Failures() {}

    public static void log(String consequence, Throwable failure) {
        LOG.error(
                "A record {} after {} at {}",
                consequence,
                failure.getClass().getName(),
                Arrays.stream(failure.getStackTrace()).limit(LOGGED_FRAMES).toList());
    }
}
