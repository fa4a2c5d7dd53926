package dev.sluice.app.provider;

/** The provider's key, which may be empty. Not a record, so that it is never printed. */
final class ApiKey {
    private final String value;

    ApiKey(String value) {
        this.value = value;
    }

    String reveal() {
        return value;
    }

    /** A short word, such as the {@code ollama} that local servers are given, is no secret and may be in any answer. */
    boolean isIn(String text) {
        return !value.matches("[A-Za-z0-9]{0,7}") && text.contains(value);
    }
}
