package dev.sluice.engine.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The words that are values, in JSON and in Python. */
final class Literals {
    record Literal(String word, JsonNode value) {
        boolean isPython() {
            return Character.isUpperCase(word.charAt(0));
        }

        String json() {
            return value.asText().toLowerCase(Locale.ROOT);
        }
    }

    /** Remembers its spelling, which it keeps if the contract wants a string. */
    private static final class PythonBoolean extends BooleanNode {
        private static final long serialVersionUID = 1;

        PythonBoolean(boolean value) {
            super(value);
        }

        @Override
        public String asText() {
            return booleanValue() ? "True" : "False";
        }
    }

    private static final List<Literal> ALL = List.of(
            new Literal("true", BooleanNode.TRUE),
            new Literal("false", BooleanNode.FALSE),
            new Literal("null", NullNode.getInstance()),
            new Literal("True", new PythonBoolean(true)),
            new Literal("False", new PythonBoolean(false)),
            new Literal("None", NullNode.getInstance()));

    private Literals() {}

    static @Nullable Literal at(Cursor cursor, int offset) {
        for (Literal literal : ALL) {
            if (cursor.startsWith(literal.word(), offset)
                    && !Cursor.isWordPart(cursor.charAt(offset + literal.word().length()))) {
                return literal;
            }
        }
        return null;
    }
}
