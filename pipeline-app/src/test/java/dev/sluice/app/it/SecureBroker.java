package dev.sluice.app.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.app.broker.EmbeddedBroker;
import dev.sluice.app.broker.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A broker with Kafka's authorizer. Sluice signs in over TLS, and the test is the super user on a plain port. */
final class SecureBroker implements AutoCloseable {
    static final String PASSWORD = "sasl-secret-41";
    static final String STORE_PASSWORD = "store-secret-77";
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private final Path home;
    private final Path keys;
    private final String secure = Loopback.address(Loopback.freePort());
    private final EmbeddedBroker broker;

    SecureBroker(Path home) throws IOException, InterruptedException {
        this.home = home;
        keys = home.resolve("broker.p12");
        List<String> keytool = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", keys.toString()));
        keytool.addAll(
                List.of(("-genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1 -storepass " + STORE_PASSWORD)
                        .split(" ")));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        broker = EmbeddedBroker.start(home.resolve("kafka"), Loopback.freePort(), config -> {
            config.put("listeners", config.get("listeners") + ",SASL_SSL://" + secure);
            config.put(
                    "listener.security.protocol.map",
                    config.get("listener.security.protocol.map") + ",SASL_SSL:SASL_SSL");
            config.put("sasl.enabled.mechanisms", "PLAIN");
            config.put("listener.name.sasl_ssl.plain.sasl.jaas.config", LOGIN + "user_sluice=\"" + PASSWORD + "\";");
            config.put("ssl.keystore.location", keys.toString());
            config.put("ssl.keystore.password", STORE_PASSWORD);
            config.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
            config.put("super.users", "User:ANONYMOUS");
        });
    }

    String forAdministrators() {
        return broker.bootstrapServers();
    }

    /** Writes a settings file, and gives its name. */
    String settingsOfSluice(String password) throws IOException {
        return Files.writeString(Files.createTempFile(home, "settings", ".yaml"), """
                bootstrap_servers: %s
                kafka:
                  security.protocol: SASL_SSL
                  sasl.mechanism: PLAIN
                  sasl.jaas.config: '%susername="sluice" password="%s";'
                  ssl.truststore.location: %s
                  ssl.truststore.password: %s
                """.formatted(
                                secure, LOGIN, password, keys, STORE_PASSWORD))
                .getFileName()
                .toString();
    }

    @Override
    public void close() {
        broker.close();
    }
}
