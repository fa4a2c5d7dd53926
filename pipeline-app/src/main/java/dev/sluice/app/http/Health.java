package dev.sluice.app.http;

import dev.sluice.engine.verdict.Coded;

/** What the topology is doing, as the health endpoints tell it. */
public enum Health implements Coded {
    STARTING,
    REBALANCING,
    RUNNING,
    /** No broker answers. A restart would not help, so the process is still live. */
    NO_BROKER,
    STOPPING,
    FAILED;

    boolean isLive() {
        return this != FAILED;
    }

    boolean isReady() {
        return this == RUNNING;
    }
}
