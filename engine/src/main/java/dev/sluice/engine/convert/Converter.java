package dev.sluice.engine.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.schibsted.spt.data.jslt.Expression;
import com.schibsted.spt.data.jslt.JsltException;
import com.schibsted.spt.data.jslt.Parser;
import com.schibsted.spt.data.jslt.filters.TrueJsonFilter;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.regex.TooComplexException;
import dev.sluice.engine.schema.SchemaSources;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;

/** A compiled JSLT program that turns one version's payload into another's. Safe to share. */
public final class Converter {
    private final String path;
    private final Expression program;

    private Converter(String path, Expression program) {
        this.path = path;
        try {
            this.program = Guards.install(program);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(path + ": " + e.getMessage(), e);
        }
    }

    /**
     * Compiles the file of that name in the folder. Its imports are found from that folder too, among the sources only.
     *
     * @throws IllegalArgumentException saying what is wrong
     */
    public static Converter compile(SchemaSources sources, String folder, String name) {
        try {
            return new Converter(
                    folder + name,
                    new Parser(open(sources, folder, name))
                            .withSource(folder + name)
                            .withResourceResolver(imported -> open(sources, folder, imported))
                            // By default JSLT leaves out every field that is null, [] or {}.
                            .withObjectFilter(new TrueJsonFilter())
                            .compile());
        } catch (JsltException e) {
            String line = e.getLine() > 0 ? ":" + e.getLine() : "";
            throw new IllegalArgumentException(folder + name + line + ": not valid JSLT: " + firstLine(e), e);
        }
    }

    /**
     * The converted payload, which may share parts with the one given.
     *
     * @throws IllegalArgumentException if the program fails on this payload
     */
    public JsonNode apply(JsonNode payload) {
        try {
            JsonNode converted = Meter.run(() -> Meter.weigh(program.apply(payload)));
            requireFinite(converted);
            return converted;
        } catch (TooComplexException e) {
            throw new IllegalArgumentException(path + " failed: it takes more than " + Meter.MAX_STEPS + " steps", e);
        } catch (RuntimeException | StackOverflowError e) {
            String cause = e instanceof StackOverflowError ? "it recurses too deeply" : firstLine(e);
            throw new IllegalArgumentException(path + " failed: " + JsonValues.excerpt(cause), e);
        }
    }

    private static void requireFinite(JsonNode value) {
        if (value.isDouble() && !Double.isFinite(value.doubleValue())) {
            throw new ArithmeticException("it made a number that JSON cannot hold");
        }
        value.forEach(Converter::requireFinite);
    }

    private static String firstLine(Throwable e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }

    private static StringReader open(SchemaSources sources, String folder, String name) {
        String path = Path.of(folder).resolve(name).normalize().toString().replace('\\', '/');
        if (!sources.paths().contains(path)) {
            throw new IllegalArgumentException("there is no file " + path + " among the contracts");
        }
        try {
            return new StringReader(sources.text(path));
        } catch (IOException e) {
            throw new IllegalArgumentException(path + " cannot be read: " + e.getMessage(), e);
        }
    }
}
