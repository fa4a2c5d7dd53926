package dev.sluice.app.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.app.broker.Loopback;
import dev.sluice.app.it.SluiceProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** One process of Sluice, from its start to its end. */
record Instance(SluiceProcess process, Path data, int port) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** A POST if there is a body. Empty if no answer comes. */
    Optional<HttpResponse<String>> call(String path, String body) throws InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://" + Loopback.address(port) + path))
                .timeout(Duration.ofSeconds(5));
        if (body != null) {
            request.POST(BodyPublishers.ofString(body));
        }
        try {
            return Optional.of(HTTP.send(request.build(), BodyHandlers.ofString()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    boolean answers(String path, int status) throws InterruptedException {
        return call(path, null).filter(answer -> answer.statusCode() == status).isPresent();
    }

    void signal(String name) throws IOException, InterruptedException {
        String kill = "kill -" + name + " " + process.handle().pid();
        assertThat(new ProcessBuilder("sh", "-c", kill).start().waitFor()).isZero();
    }
}
