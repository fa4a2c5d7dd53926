package dev.sluice.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.benchmarks.inputs.Sample;
import dev.sluice.benchmarks.inputs.Workload;
import dev.sluice.benchmarks.kafka.Backlog;
import dev.sluice.benchmarks.kafka.Deployment;
import dev.sluice.benchmarks.kafka.Side;
import dev.sluice.benchmarks.process.Programs;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The review API, the quality API and replay, with a long queue. Nothing stands beside them. */
final class QueueTimings {
    private static final int ITEMS = 100_000;
    private static final int REQUESTS = 11;
    private static final int BULK = 500;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Report report;
    private final String url;

    private QueueTimings(Report report, String url) {
        this.report = report;
        this.url = url;
    }

    static void run(Plan plan, Report report) throws Exception {
        Workload held = plan.workload().held();
        try (Deployment deployment = new Deployment(Side.SLUICE, held.contracts(), plan.settings(), plan.scratch())) {
            deployment.start(plan.instances(), Map.of());
            report.alone("filling the queue", Report.RATE, new Backlog(deployment, held, ITEMS).rateToOutcomes());
            QueueTimings timings = new QueueTimings(report, deployment.url());
            timings.wholeQueue(plan.scratch().resolve("queue.jsonl"));
            timings.reviews();
            timings.quality(held.samples().get(0));
        }
    }

    private void wholeQueue(Path output) throws IOException, InterruptedException {
        command("export", output, "review", "export", "--status=pending");
        command("replay, dry run", output, "replay", "pending", "--dry-run", "--json");
    }

    private void reviews() throws IOException, InterruptedException {
        List<String> ids = new ArrayList<>();
        for (JsonNode item : JSON.readTree(send(get("/api/reviews?limit=1000"))).path("items")) {
            ids.add(item.path("review_id").asText());
        }
        time("page of 50", n -> get("/api/reviews?limit=50"));
        time("page of 1,000", n -> get("/api/reviews?limit=1000"));
        time("filter with no match", n -> get("/api/reviews?model=none"));
        time("summary", n -> get("/api/reviews/summary"));
        time("summary by age", n -> get("/api/reviews/summary?older_than=1s"));
        time("one item", n -> get("/api/reviews/" + ids.get(n)));
        time("decision", n -> post("/api/reviews/" + ids.get(n) + "/decision", Map.of("action", "reject")));
        long start = System.nanoTime();
        send(post("/api/reviews/reject", Map.of("review_ids", ids.subList(REQUESTS, REQUESTS + BULK))));
        report.alone("rejecting 500", Report.MILLIS, (System.nanoTime() - start) / 1e6);
    }

    private void quality(Sample sample) throws IOException, InterruptedException {
        String contract = URLEncoder.encode(sample.contract(), StandardCharsets.UTF_8);
        time("quality page", n -> get("/api/quality?series=true"));
        time("gate", n -> get("/api/quality/gate?baseline=v1&candidate=v2&contract=" + contract));
    }

    private void command(String name, Path output, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder program = Programs.sluice(arguments);
        program.command().add("--url=" + url);
        double seconds = Programs.time(program, output);
        try (Stream<String> lines = Files.lines(output)) {
            long count = lines.count();
            if (count != ITEMS) {
                throw new IllegalStateException(name + " gave " + count + " lines for " + ITEMS + " items");
            }
        }
        report.alone(name, Report.MILLIS, seconds * 1e3);
    }

    private void time(String name, IntFunction<HttpRequest> requests) throws IOException, InterruptedException {
        double[] millis = new double[REQUESTS];
        for (int n = 0; n < REQUESTS; n++) {
            long start = System.nanoTime();
            send(requests.apply(n));
            millis[n] = (System.nanoTime() - start) / 1e6;
        }
        report.alone(name, Report.MILLIS, new Figures(millis).median());
    }

    private byte[] send(HttpRequest request) throws IOException, InterruptedException {
        HttpResponse<byte[]> response = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
        if (response.statusCode() != 200) {
            throw new IOException(request.uri() + " answered " + new String(response.body(), StandardCharsets.UTF_8));
        }
        return response.body();
    }

    private HttpRequest get(String path) {
        return HttpRequest.newBuilder(URI.create(url + path)).build();
    }

    private HttpRequest post(String path, Map<String, Object> body) {
        return HttpRequest.newBuilder(URI.create(url + path))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.valueToTree(body).toString()))
                .build();
    }
}
