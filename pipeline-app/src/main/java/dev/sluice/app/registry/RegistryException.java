package dev.sluice.app.registry;

/** A call that the registry did not answer as asked. The message is fit for a user, and holds no secret. */
public final class RegistryException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Says what can help. */
    public enum Kind {
        /** No registry answered: it may later. */
        OUTAGE,
        /** The credentials are wrong, or do not allow this. */
        FORBIDDEN,
        /** The subject's compatibility level refuses the schema. */
        INCOMPATIBLE,
        /** The request itself is refused, as for an invalid schema. */
        INVALID
    }

    private final Kind kind;

    public RegistryException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
