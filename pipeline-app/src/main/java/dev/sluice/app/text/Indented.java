package dev.sluice.app.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.sluice.events.JsonSource;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** JSON laid out for a person, with each number as it was written. */
public final class Indented {
    private static final JsonFactory FACTORY = JsonSource.factory(JsonSource.MAX_WRAPPED_DEPTH);

    /** Deep nesting would make a document hundreds of times as long, so past this much it stays on one line. */
    private static final int MOST_ADDED_CHARS = 2_000_000;

    private static final DefaultIndenter LINES = new DefaultIndenter("  ", "\n");
    private static final DefaultPrettyPrinter LAYOUT = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator(""))
            .withArrayIndenter(LINES)
            .withObjectIndenter(LINES);

    private Indented() {}

    public static String of(String json) {
        StringWriter text = new StringWriter();
        try (JsonParser in = FACTORY.createParser(json);
                JsonGenerator out = FACTORY.createGenerator(text).setPrettyPrinter(LAYOUT.createInstance())) {
            while (in.nextToken() != null) {
                if (text.getBuffer().length() > json.length() + MOST_ADDED_CHARS) {
                    return json;
                }
                if (in.currentToken().isNumeric()) {
                    out.writeNumber(in.getText());
                } else {
                    out.copyCurrentEvent(in);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
