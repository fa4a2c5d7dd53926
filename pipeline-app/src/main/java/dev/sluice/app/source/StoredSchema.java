package dev.sluice.app.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.schema.SchemaLibrary;
import dev.sluice.engine.schema.SchemaSources;
import java.util.Map;

/** The keywords that Sluice keeps in a registry's JSON Schemas. */
final class StoredSchema {
    static final String POLICY = "x-sluice-policy";
    static final String FILES = "x-sluice-files";

    /** A registry gives no new version to a text that it has seen, so going back to an older one needs a mark. */
    static final String REVISION = "x-sluice-revision";

    private StoredSchema() {}

    /** With exact numbers and without the mark. Missing if the text is not JSON. */
    static JsonNode parse(String text) {
        JsonNode json = new SchemaLibrary(SchemaSources.of(Map.of("schema", text.getBytes(UTF_8)))).peek("schema");
        if (json instanceof ObjectNode object) {
            object.remove(REVISION);
        }
        return json == null ? MissingNode.getInstance() : json;
    }
}
