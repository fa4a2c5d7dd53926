package dev.sluice.app.http;

/** What the topology is doing, as the health endpoints tell it. */
public enum Health {
    STARTING,
    REBALANCING,
    RUNNING,
    STOPPING,
    FAILED;

    boolean isLive() {
        return this != FAILED;
    }

    boolean isReady() {
        return this == RUNNING;
    }
}
