package dev.sluice.app.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.app.registry.RegistrySchema.Reference;
import dev.sluice.app.registry.Transport.Reply;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Confluent's REST API. What cannot change, a schema by id or by version, is cached. */
final class RestRegistry implements SchemaRegistry {
    private static final long CACHED_CHARS = 16L << 20;

    /** A subject that is deleted for good may give its version numbers out again. */
    private static final Duration CACHED_FOR = Duration.ofMinutes(10);

    private final Transport transport;
    private final Cache<String, JsonNode> cache = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARS)
            .<String, JsonNode>weigher(
                    (path, body) -> 1024 + body.path("schema").asText().length())
            .expireAfterWrite(CACHED_FOR)
            .build();

    RestRegistry(Transport transport) {
        this.transport = transport;
    }

    @Override
    public int register(String subject, RegistrySchema schema) {
        return number(
                transport
                        .send("POST", path(subject) + "/versions", body(schema))
                        .require(),
                "id");
    }

    @Override
    public Optional<SubjectVersion> lookUp(String subject, RegistrySchema schema) {
        return transport
                .send("POST", path(subject), body(schema))
                .found()
                .map(body -> new SubjectVersion(subject, number(body, "version"), number(body, "id"), schema));
    }

    @Override
    public Optional<RegistrySchema> find(SchemaId id) {
        if (id instanceof SchemaId.Numeric numeric) {
            // Some servers take a negative id for a malformed request.
            return numeric.id() < 0
                    ? Optional.empty()
                    : cached("/schemas/ids/" + numeric.id()).map(RestRegistry::schema);
        }
        Reply reply = get("/schemas/guids/" + ((SchemaId.Guid) id).guid());
        if (reply.status() == 404) {
            // A registry older than GUIDs does not know the path. Nor does a server that is no registry.
            get("/schemas/types").require();
            return Optional.empty();
        }
        return Optional.of(schema(reply.require()));
    }

    @Override
    public Optional<SubjectVersion> version(String subject, int version) {
        return cached(path(subject) + "/versions/" + version).map(body -> version(subject, body));
    }

    @Override
    public Optional<SubjectVersion> latest(String subject) {
        return get(path(subject) + "/versions/latest").found().map(body -> version(subject, body));
    }

    @Override
    public List<String> subjects(String prefix) {
        JsonNode names = get("/subjects?subjectPrefix=" + encode(prefix)).require();
        if (!names.isArray()) {
            throw strange("list of subjects");
        }
        // Not every server heeds the prefix.
        return names.valueStream()
                .map(JsonNode::asText)
                .filter(name -> name.startsWith(prefix))
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        transport.close();
    }

    private Reply get(String path) {
        return transport.send("GET", path, null);
    }

    private Optional<JsonNode> cached(String path) {
        return Optional.ofNullable(cache.getIfPresent(path)).or(() -> {
            Optional<JsonNode> found = get(path).found();
            found.filter(body -> body.has("schema")).ifPresent(body -> cache.put(path, body));
            return found;
        });
    }

    private static ObjectNode body(RegistrySchema schema) {
        ObjectNode body = JsonNodeFactory.instance.objectNode().put("schema", schema.text());
        body.put("schemaType", schema.type());
        ArrayNode references = body.putArray("references");
        for (Reference reference : schema.references()) {
            references
                    .addObject()
                    .put("name", reference.name())
                    .put("subject", reference.subject())
                    .put("version", reference.version());
        }
        return body;
    }

    private static SubjectVersion version(String subject, JsonNode body) {
        return new SubjectVersion(subject, number(body, "version"), number(body, "id"), schema(body));
    }

    private static RegistrySchema schema(JsonNode body) {
        String text = body.path("schema").textValue();
        if (text == null) {
            throw strange("schema");
        }
        List<Reference> references = body.path("references")
                .valueStream()
                .map(each -> new Reference(
                        each.path("name").asText(), each.path("subject").asText(), number(each, "version")))
                .toList();
        return new RegistrySchema(body.path("schemaType").asText(RegistrySchema.AVRO), text, references);
    }

    private static int number(JsonNode body, String field) {
        if (!body.path(field).isInt()) {
            throw strange(field);
        }
        return body.path(field).intValue();
    }

    private static RegistryException strange(String missing) {
        return new RegistryException(RegistryException.Kind.OUTAGE, "the schema registry's answer has no " + missing);
    }

    private static String path(String subject) {
        return "/subjects/" + encode(subject);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
