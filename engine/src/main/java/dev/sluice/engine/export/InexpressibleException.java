package dev.sluice.engine.export;

/** A contract that a provider's constrained output cannot express. The message names the place and the cause. */
public final class InexpressibleException extends RuntimeException {
    private static final long serialVersionUID = 1;

    InexpressibleException(String location, String cause) {
        super(location + ": " + cause);
    }
}
