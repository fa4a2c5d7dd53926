package dev.sluice.app.monitoring;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.app.avro.OutputDecoder;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.events.AlertEvent;
import dev.sluice.events.PlainJson;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Posts each committed alert, in order, from one instance. The address is a secret, and exceptions may quote it. */
final class Webhook {
    private static final int ATTEMPTS = 6;

    /** Spares a new webhook the month of alerts that the topic holds. */
    private static final Duration OLDEST_POSTED = Duration.ofHours(1);

    /**
     * With every attempt, an alert takes well under the five minutes for which a consumer may be away.
     *
     * @param firstPause doubles after each attempt
     */
    record Timing(Duration timeout, Duration firstPause) {
        static final Timing USUAL = new Timing(Duration.ofSeconds(10), Duration.ofSeconds(2));
    }

    private record Failure(String reason, boolean mayPass) {}

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI url;
    private final Timing timing;
    private final Counter delivered;
    private final Counter failed;

    Webhook(URI url, Timing timing, MeterRegistry registry) {
        this.url = url;
        this.timing = timing;
        this.delivered = counter("delivered", registry);
        this.failed = counter("failed", registry);
    }

    /** Runs until its thread is interrupted, or Kafka fails. It commits after it posts: better twice than never. */
    void follow(Cluster cluster) {
        try (GroupReader reader = new GroupReader(
                        cluster, "webhook", List.of(cluster.topics().alerts()), 1);
                OutputDecoder decoder = OutputDecoder.of(cluster.settings())) {
            // A rebalance brings the last record again.
            AlertEvent last = null;
            while (!Thread.currentThread().isInterrupted()) {
                ConsumerRecords<byte[], byte[]> records = reader.poll();
                for (AlertEvent alert : AlertRecords.in(records, decoder)) {
                    if (!Objects.equals(alert, last)) {
                        post(alert, Instant.now());
                    }
                    last = alert;
                }
                var unused = reader.commit(records);
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    void post(AlertEvent alert, Instant now) throws InterruptedException {
        if (alert.getTime().plus(OLDEST_POSTED).isBefore(now)) {
            return;
        }
        HttpRequest request = HttpRequest.newBuilder(url)
                .timeout(timing.timeout())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body(alert)))
                .build();
        Failure failure = send(request);
        for (int retry = 0; failure != null && failure.mayPass() && retry < ATTEMPTS - 1; retry++) {
            Thread.sleep(timing.firstPause().toMillis() << retry);
            failure = send(request);
        }
        (failure == null ? delivered : failed).increment();
        if (failure != null) {
            LoggerFactory.getLogger(Webhook.class)
                    .warn("alerts.webhook_url did not take an alert ({}). It stays on the topic", failure.reason());
        }
    }

    private @Nullable Failure send(HttpRequest request) throws InterruptedException {
        try {
            HttpResponse<InputStream> response = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
            // Left unread, since it may never end.
            response.body().close();
            int status = response.statusCode();
            return status / 100 == 2
                    ? null
                    : new Failure("HTTP " + status, status == 408 || status == 429 || status >= 500);
        } catch (IOException | IllegalArgumentException e) {
            return new Failure(e.getClass().getSimpleName(), true);
        }
    }

    private static byte[] body(AlertEvent alert) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = PlainJson.generator(bytes)) {
            json.writeStartObject();
            String title = AlertRecords.isRecovery(alert) ? "Quality recovered" : "Quality regression";
            json.writeStringField("text", title + ": " + asCode(alert.getMessage()));
            PlainJson.writeFields(json, alert);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /**
     * Producers choose the names in a message. A code span stops markup and links; what ends the span, or makes a
     * mention even inside one, gives way to a look-alike.
     */
    private static String asCode(String message) {
        String inert = message.replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]", " ")
                .replace('`', '\'')
                .replace('<', '‹')
                .replace('>', '›')
                .replace('@', '＠');
        return "`" + inert + "`";
    }

    private static Counter counter(String result, MeterRegistry registry) {
        return Counter.builder("sluice.webhook.alerts")
                .description("Alerts posted to the webhook")
                .tag("result", result)
                .register(registry);
    }
}
