package dev.sluice.app.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.sluice.app.broker.Loopback;
import dev.sluice.app.registry.RegistryException.Kind;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.event.Cause;
import dev.sluice.events.RawEvent;
import dev.sluice.topology.config.InputDecoder.Decoded;
import dev.sluice.topology.config.InputDecoder.Json;
import dev.sluice.topology.config.InputDecoder.Pending;
import dev.sluice.topology.config.InputDecoder.Refused;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLParameters;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the real registry of the integration tests cannot show: logins, TLS, GUIDs and odd answers. */
class MockRegistryTest {
    private static final Duration LONG_WAIT = Duration.ofDays(3);

    private static final SchemaId ID = new SchemaId.Numeric(7);
    private static final String SECRET = "s3cret";

    @TempDir
    Path folder;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<AutoCloseable> opened = new ArrayList<>();
    private volatile int status = 200;
    private volatile String body = "{\"schemaType\": \"JSON\", \"schema\": \"{}\"}";

    @AfterEach
    void close() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    @Test
    void sendsEachKindOfLogin() throws IOException {
        String address = serve();
        Path file = Files.writeString(folder.resolve("token"), "\uFEFFone\r\n");
        client("http://key:p%40ss@" + address + "/base/").find(ID);
        client(address, "username", "key", "password", "p@ss").find(ID);
        client(address, "token", "abc").find(ID);
        SchemaRegistry renewed = client(address, "token_file", file.toString());
        renewed.find(ID);
        Files.writeString(file, "two");
        renewed.find(new SchemaId.Numeric(8));
        assertThat(requests)
                .containsExactly(
                        "/base/schemas/ids/7 Basic a2V5OnBAc3M=",
                        "/schemas/ids/7 Basic a2V5OnBAc3M=",
                        "/schemas/ids/7 Bearer abc",
                        "/schemas/ids/7 Bearer one",
                        "/schemas/ids/8 Bearer two");
        assertThatThrownBy(() -> client("http://a:b@" + address, "token", "abc"))
                .hasMessageContaining("more than one login");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            401 | {"error_code": 40101, "message": "s3cret"} | FORBIDDEN    | 1
            403 | {"error_code": 40301}                      | FORBIDDEN    | 1
            404 | <h1>Not found</h1>                         | OUTAGE       | 1
            200 | <h1>Please log in</h1>                     | OUTAGE       | 1
            200 | {}                                         | OUTAGE       | 1
            409 | {"error_code": 409}                        | INCOMPATIBLE | 1
            429 | {}                                         | OUTAGE       | 3
            500 | {"error_code": 50001}                      | OUTAGE       | 3
            """)
    void onlyTheRegistrysOwnWordMeansNotFound(int code, String answer, Kind kind, int tries) throws IOException {
        status = code;
        body = answer;
        SchemaRegistry registry = client("http://key:" + SECRET + "@" + serve());
        assertThatExceptionOfType(RegistryException.class)
                .isThrownBy(() -> registry.find(ID))
                .withMessageNotContaining(SECRET)
                .matches(e -> e.kind() == kind);
        assertThat(requests).hasSize(tries);
    }

    @Test
    void turnsToTheNextServer() throws IOException {
        HttpServer failing = HttpServer.create(anyPort(), 0);
        failing.createContext("/", exchange -> exchange.close());
        failing.start();
        opened.add(() -> failing.stop(0));
        String urls = Loopback.address(failing.getAddress().getPort()) + ", " + serve();
        assertThat(client(urls).find(ID)).isPresent();
    }

    @Test
    void checksTheServerAndShowsItsOwnCertificate() throws Exception {
        String store = folder.resolve("store.p12").toString();
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        List<String> command = new ArrayList<>(List.of(keytool, "-keystore", store, "-storepass", SECRET));
        command.addAll(List.of("-genkeypair -alias a -keyalg EC -dname CN=test -ext san=ip:127.0.0.1".split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(Path.of(store).toFile(), SECRET.toCharArray());
        String certificate = pem("CERTIFICATE", keys.getCertificate("a").getEncoded());
        String key = pem("PRIVATE KEY", keys.getKey("a", SECRET.toCharArray()).getEncoded());
        String trusted =
                Files.writeString(folder.resolve("ca.crt"), certificate).toString();
        String own =
                Files.writeString(folder.resolve("own.pem"), key + certificate).toString();
        HttpsServer server = HttpsServer.create(anyPort(), 0);
        server.setHttpsConfigurator(
                new HttpsConfigurator(SSLContexts.custom()
                        .loadKeyMaterial(keys, SECRET.toCharArray())
                        .loadTrustMaterial(keys, null)
                        .build()) {
                    @Override
                    public void configure(HttpsParameters parameters) {
                        SSLParameters strict = getSSLContext().getDefaultSSLParameters();
                        strict.setNeedClientAuth(true);
                        parameters.setSSLParameters(strict);
                    }
                });
        String url = "https://" + serve(server);

        assertThat(client(url, "truststore", trusted, "keystore", own).find(ID)).isPresent();
        assertThat(client(url, "truststore", trusted, "keystore", store, "keystore_password", SECRET)
                        .find(ID))
                .isPresent();
        for (SchemaRegistry refused : List.of(
                client(url, "keystore", own),
                client(url, "truststore", trusted),
                client(url.replace(Loopback.HOST, "localhost"), "truststore", trusted, "keystore", own))) {
            assertThatThrownBy(() -> refused.find(ID)).hasMessageContaining("cannot be reached");
        }
        assertThatThrownBy(() -> client(url, "keystore", store, "keystore_password", "wrong"))
                .hasMessageContaining("TLS files");
    }

    @Test
    void aGuidInTheHeaderCountsBeforeAnyPrefix() throws IOException {
        byte[] guid = HexFormat.of().parseHex("01" + "000102030405060708090a0b0c0d0e0f");
        Headers headers =
                new RecordHeaders().add(WireFormat.HEADER, WireFormat.prefix(1)).add(WireFormat.HEADER, guid);
        body = "{\"schema\": \"\\\"long\\\"\"}";
        try (FramedInput input = new FramedInput(Optional.of(client(serve())), LONG_WAIT)) {
            Json json = (Json) input.decodeNow(new byte[1], headers, RawEvent.getClassSchema());
            assertThat(json.json()).asString(UTF_8).isEqualTo("0");
        }
        assertThat(requests).containsExactly("/schemas/guids/00010203-0405-0607-0809-0a0b0c0d0e0f null");
    }

    @Test
    void anIdIsUnknownOnlyByALookUpAfterItsRecordCame() throws IOException {
        String found = body;
        status = 404;
        body = "{\"error_code\": 40403}";
        try (FramedInput input = new FramedInput(Optional.of(client(serve())), LONG_WAIT)) {
            long first = System.currentTimeMillis();
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> decode(input, first) instanceof Refused no && no.cause() == Cause.UNKNOWN_SCHEMA);
            assertThat(requests).hasSizeBetween(1, 2);

            body = found;
            status = 200;
            long second = System.currentTimeMillis();
            assertThat(decode(input, second)).isInstanceOf(Pending.class);
            await().atMost(Duration.ofMinutes(1)).until(() -> decode(input, second) instanceof Json);
        }
    }

    @Test
    void aWaitIsShownAndEndsOnlyAfterATryPastItsLimit() throws IOException {
        status = 503;
        try (FramedInput input = new FramedInput(Optional.of(client(serve())), LONG_WAIT)) {
            assertThat(input.longestWait()).isZero();
            long overdue = System.currentTimeMillis() - LONG_WAIT.toMillis();
            assertThat(decode(input, overdue)).isInstanceOf(Pending.class);
            await().atMost(Duration.ofMinutes(1))
                    .until(() ->
                            decode(input, overdue) instanceof Refused no && no.cause() == Cause.REGISTRY_UNAVAILABLE);

            long yesterday = System.currentTimeMillis() - Duration.ofDays(1).toMillis();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> decode(input, yesterday) instanceof Pending
                            && input.longestWait().toDays() == 1);
        }
    }

    @Test
    void framedBytesWithNoRegistryNameTheSetting() {
        try (FramedInput input = new FramedInput(Optional.empty(), LONG_WAIT)) {
            assertThat(decode(input, 0)).isInstanceOfSatisfying(Refused.class, refused -> {
                assertThat(refused.cause()).isEqualTo(Cause.NO_REGISTRY);
                assertThat(refused.message()).contains("id 7", "SLUICE_SCHEMA_REGISTRY_URL");
            });
        }
    }

    private static Decoded decode(FramedInput input, long since) {
        return input.decode(WireFormat.prefix(7), new RecordHeaders(), RawEvent.getClassSchema(), since);
    }

    private static String pem(String label, byte[] bytes) {
        return "-----BEGIN %1$s-----\r\n%2$s\r\n-----END %1$s-----\r\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(bytes));
    }

    private SchemaRegistry client(String url, String... more) {
        Map<String, String> flags = new HashMap<>(Map.of("schema_registry.url", url));
        for (int i = 0; i < more.length; i += 2) {
            flags.put("schema_registry." + more[i], more[i + 1]);
        }
        SchemaRegistry registry =
                SchemaRegistry.from(Settings.load(null, Map.of(), flags)).orElseThrow();
        opened.add(registry);
        return registry;
    }

    private static InetSocketAddress anyPort() throws IOException {
        return new InetSocketAddress(InetAddress.getAllByName(Loopback.HOST)[0], 0);
    }

    private String serve() throws IOException {
        return serve(HttpServer.create(anyPort(), 0));
    }

    private String serve(HttpServer server) {
        server.createContext("/", exchange -> {
            try (exchange) {
                requests.add(exchange.getRequestURI() + " "
                        + exchange.getRequestHeaders().getFirst("Authorization"));
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        });
        server.start();
        opened.add(() -> server.stop(0));
        return Loopback.address(server.getAddress().getPort());
    }
}
