package dev.sluice.app.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cluster.LocalDev;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.events.JsonSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The HTTP API from a command. {@link HttpURLConnection} starts far sooner than the JDK's newer client. */
public final class ApiClient {
    /** An item holds a producer's context, which may go past Jackson's own limits. */
    private static final ObjectMapper JSON = new ObjectMapper(JsonSource.factory(JsonSource.MAX_WRAPPED_DEPTH))
            .enable(StreamReadFeature.USE_FAST_BIG_NUMBER_PARSER.mappedFeature())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);

    private static final int CONNECT_TIMEOUT_MS = 5_000;
    private static final int READ_TIMEOUT_MS = 60_000;
    private static final int TRIES = 3;
    private static final int RETRY_PAUSE_MS = 1_000;

    private final String base;
    private final Optional<String> token;
    private boolean reached;

    public ApiClient(Settings settings) {
        base = LocalDev.urlUnlessNamed(settings).toString().replaceFirst("/+$", "");
        token = settings.find(Catalog.TOKEN);
    }

    /** Numbers keep their digits. */
    public JsonNode call(String path, Map<String, String> query, @Nullable JsonNode body) throws InterruptedException {
        try (InputStream answer = open(path, query, body)) {
            JsonNode json = read(answer);
            if (!json.isObject()) {
                throw notSluice("");
            }
            return json;
        } catch (IOException e) {
            throw broken(e);
        }
    }

    /** Posts the body, if there is one. It is sent again after a 503, so a decision must carry its id. */
    public InputStream open(String path, Map<String, String> query, @Nullable JsonNode body)
            throws InterruptedException {
        try {
            for (int tries = 1; ; tries++) {
                HttpURLConnection connection = send(path, query, body);
                int status = connection.getResponseCode();
                if (status == HttpURLConnection.HTTP_OK) {
                    return connection.getInputStream();
                }
                if (status != HttpURLConnection.HTTP_UNAVAILABLE || tries == TRIES) {
                    throw refused(status, connection.getErrorStream());
                }
                Thread.sleep(RETRY_PAUSE_MS);
            }
        } catch (IOException e) {
            throw broken(e);
        }
    }

    public CommandFailure broken(IOException failure) {
        return CommandFailure.failed("no whole answer came from %s (%s)".formatted(base, describe(failure)));
    }

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    private HttpURLConnection send(String path, Map<String, String> query, @Nullable JsonNode body) throws IOException {
        String parameters = query.entrySet().stream()
                .map(parameter -> parameter.getKey() + "=" + encode(parameter.getValue()))
                .collect(Collectors.joining("&"));
        URI url = URI.create(base + path + (parameters.isEmpty() ? "" : "?" + parameters));
        HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
        connection.setConnectTimeout(CONNECT_TIMEOUT_MS);
        connection.setReadTimeout(READ_TIMEOUT_MS);
        // A redirect could carry the token to another host.
        connection.setInstanceFollowRedirects(false);
        token.ifPresent(secret -> connection.setRequestProperty("Authorization", "Bearer " + secret));
        if (body != null) {
            connection.setDoOutput(true);
            connection.setRequestProperty("Content-Type", "application/json");
        }
        connect(connection);
        if (body != null) {
            try (OutputStream out = connection.getOutputStream()) {
                out.write(JsonValues.write(body).getBytes(UTF_8));
            }
        }
        return connection;
    }

    /** Nothing has been sent yet, so a command that never got through could not start. */
    private void connect(HttpURLConnection connection) throws IOException {
        try {
            connection.connect();
            reached = true;
        } catch (IOException e) {
            if (reached) {
                throw e;
            }
            throw CommandFailure.usage(
                    "cannot connect to %s (%s). Check --url, and that Sluice is running.".formatted(base, describe(e)));
        }
    }

    private CommandFailure notSluice(String detail) {
        return CommandFailure.usage(base + " does not answer as Sluice does" + detail + ". Check --url.");
    }

    private static String describe(IOException failure) {
        return failure.getClass().getSimpleName() + ": " + failure.getMessage();
    }

    private CommandFailure refused(int status, @Nullable InputStream answer) throws IOException {
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            return CommandFailure.usage(
                    base + (token.isPresent() ? " does not know the token in " : " needs a token. Put it in ")
                            + Catalog.TOKEN.variable() + ".");
        }
        JsonNode refusal = read(answer == null ? InputStream.nullInputStream() : answer);
        if (!refusal.has("error") && status < HttpURLConnection.HTTP_INTERNAL_ERROR) {
            return notSluice(" (HTTP " + status + ")");
        }
        StringBuilder message =
                new StringBuilder(refusal.path("message").asText(base + " answered with the status " + status));
        if (refusal.hasNonNull("by")) {
            message.append(" (by ").append(refusal.path("by").asText()).append(")");
        }
        refusal.path("errors")
                .forEach(error ->
                        message.append("\n  ").append(error.path("message").asText()));
        return status == HttpURLConnection.HTTP_BAD_REQUEST || status == HttpURLConnection.HTTP_FORBIDDEN
                ? CommandFailure.usage(message.toString())
                : CommandFailure.failed(message.toString());
    }

    private static JsonNode read(InputStream answer) throws IOException {
        try {
            return JSON.readTree(answer);
        } catch (JsonProcessingException e) {
            return JSON.missingNode();
        }
    }
}
