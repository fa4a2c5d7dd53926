package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.app.broker.Loopback;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What all commands have in common: their exit codes, and errors that name a cause and a remedy that exists. */
class CommandsTest {
    private static final String DECIDED = "a".repeat(24) + "-" + "0".repeat(16);
    private static final String PENDING = "b".repeat(24) + "-" + "0".repeat(16);

    private static HttpServer server;

    private record Run(int exitCode, String out, String err) {}

    @BeforeAll
    static void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        answer("/other", 404, "<h1>Not found</h1>");
        answer("/viewer", 403, "{\"error\": \"forbidden\", \"message\": \"This needs the role operator.\"}");
        answer("/api/reviews/" + DECIDED, 409, "{\"error\": \"already_decided\", \"message\": \"Too late.\"}");
        answer("/api/reviews/" + PENDING, 200, "{\"review_id\": \"" + PENDING + "\", \"status\": \"rejected\"}");
        server.start();
    }

    @AfterAll
    static void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            review list --url CLOSED                          | cannot connect to http://127.0.0.1
            review reject r1 r2 --url CLOSED                  | cannot connect to http://127.0.0.1
            metrics --url CLOSED                              | cannot connect to http://127.0.0.1
            replay pending --url CLOSED                       | cannot connect to http://127.0.0.1
            metrics --url OPEN/other                          | does not answer as Sluice does (HTTP 404)
            replay pending --url OPEN/viewer                  | needs the role operator
            review list --reason shcema --url OPEN            | there is no reason shcema; choose from
            replay pending --reason shcema --url OPEN         | there is no reason shcema; choose from
            replay dead-letters --cause schema                | unknown_contract
            review approve r1 --payload absent.json --url OPEN | absent.json: no such file
            gate --baseline v1 --candidate v2 --url OPEN      | give --contract
            tail --since 3w                                   | --since must be an age
            tail --since 1h --from-beginning                  | not both
            contract push --contracts EXAMPLES                | give --set schema_registry.url=
            contract lint                                     | give --contracts,
            contract lint --contracts EXAMPLES code_review/9  | its versions are v1, v2
            contract                                          | Commands:
            contract list --contracts registry --set schema_registry.url=CLOSED | cannot be reached
            """)
    void exitsWithTwoWhereItCannotStart(String line, String message) {
        Run run = run(line);

        assertThat(run.err()).contains(message);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void rejectsTheOtherItemsWhenOneIsRefused() {
        Run run = run("review reject " + DECIDED + " " + PENDING + " --url OPEN");

        assertThat(run.out()).isEqualToIgnoringNewLines(PENDING + " rejected");
        assertThat(run.err()).contains(DECIDED + ": Too late.");
        assertThat(run.exitCode()).isEqualTo(1);
    }

    private static void answer(String path, int status, String body) {
        server.createContext(path, exchange -> {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        });
    }

    private static Run run(String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Sluice.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(line.replace("CLOSED", Loopback.address(Loopback.freePort()))
                        .replace("OPEN", Loopback.address(server.getAddress().getPort()))
                        .replace("EXAMPLES", "../schemas/contracts")
                        .split(" "));
        return new Run(exitCode, out.toString(), err.toString());
    }
}
