package dev.sluice.app.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.app.broker.Loopback;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.events.JsonSource;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApiClientTest {
    @Test
    void readsAnyContextThatAnEventMayHave() throws Exception {
        int depth = JsonSource.MAX_DEPTH - 1;
        String item = "{\"items\":[{\"context\":" + "[".repeat(depth) + "7".repeat(5_000) + "]".repeat(depth) + "}]}";
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(item.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        try {
            String url = "http://" + Loopback.address(server.getAddress().getPort());
            ApiClient api = new ApiClient(Settings.load(null, Map.of(), Map.of("url", url)));

            assertThat(JsonValues.write(api.call("/api/trail", Map.of(), null))).isEqualTo(item);
        } finally {
            server.stop(0);
        }
    }
}
