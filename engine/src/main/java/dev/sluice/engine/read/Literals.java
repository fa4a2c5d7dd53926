package dev.sluice.engine.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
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

    private static final Literal TRUE = new Literal("true", BooleanNode.TRUE);
    private static final Literal FALSE = new Literal("false", BooleanNode.FALSE);
    private static final Literal NULL = new Literal("null", NullNode.getInstance());
    private static final Literal PYTHON_TRUE = new Literal("True", new PythonBoolean(true));
    private static final Literal PYTHON_FALSE = new Literal("False", new PythonBoolean(false));
    private static final Literal NONE = new Literal("None", NullNode.getInstance());

    private Literals() {}

    static @Nullable Literal at(Cursor cursor, int offset) {
        Literal literal = switch (cursor.charAt(offset)) {
            case 't' -> TRUE;
            case 'f' -> FALSE;
            case 'n' -> NULL;
            case 'T' -> PYTHON_TRUE;
            case 'F' -> PYTHON_FALSE;
            case 'N' -> NONE;
            default -> null;
        };
        return literal != null
                        && cursor.startsWith(literal.word(), offset)
                        && !Cursor.isWordPart(
                                cursor.charAt(offset + literal.word().length()))
                ? literal
                : null;
    }
}
