package dev.sluice.engine.avro;

import java.util.Objects;
import org.apache.avro.Schema;

/** What an output's Avro schema says beyond types, so that the schema alone turns a record back into its JSON. */
final class Marks {
    /** The last field of every output: as JSON text, whatever the other fields cannot hold exactly. */
    static final String REMAINDER = "remainder";

    /** On a field whose name Avro forbids: the key that it stands for. */
    static final String KEY = "jsonKey";

    /** On a field that every document has, where null therefore means null and not absence. */
    static final String REQUIRED = "jsonRequired";

    /** With the value {@link #INLINE}, on a field whose strings are JSON text. The event schemas say it likewise. */
    static final String FORM = "plainJson";

    static final String INLINE = "inline";

    private Marks() {}

    static String key(Schema.Field field) {
        return Objects.requireNonNullElse(field.getProp(KEY), field.name());
    }

    static boolean isRequired(Schema.Field field) {
        return field.propsContainsKey(REQUIRED);
    }

    static boolean holdsJson(Schema.Field field) {
        return INLINE.equals(field.getProp(FORM));
    }
}
