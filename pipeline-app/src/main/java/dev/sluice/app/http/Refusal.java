package dev.sluice.app.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Ends a request with a status, a stable code and a message for the caller. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final ObjectNode body;

    public Refusal(int status, String code, String message) {
        super(message, null, false, false);
        this.status = status;
        this.body = JsonNodeFactory.instance.objectNode().put("error", code).put("message", message);
    }

    public static Refusal badRequest(String message) {
        return new Refusal(400, "bad_request", message);
    }

    public static Refusal forbidden(String message) {
        return new Refusal(403, "forbidden", message);
    }

    public static Refusal notFound(String message) {
        return new Refusal(404, "not_found", message);
    }

    public static Refusal unavailable(String message) {
        return new Refusal(503, "unavailable", message);
    }

    public int status() {
        return status;
    }

    /** What the caller will read. Whoever throws may add to it. */
    public ObjectNode body() {
        return body;
    }
}
