package dev.sluice.app.registry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;

/** Whom to trust and who to be. Kafka's own loader reads the stores, so the files that serve for brokers serve here. */
final class Tls {
    private Tls() {}

    static TlsSocketStrategy strategy(Settings settings) {
        Map<String, String> stores = new HashMap<>();
        settings.find(Catalog.SCHEMA_REGISTRY_TRUSTSTORE)
                .ifPresent(file ->
                        add(stores, "truststore", file, settings.find(Catalog.SCHEMA_REGISTRY_TRUSTSTORE_PASSWORD)));
        settings.find(Catalog.SCHEMA_REGISTRY_KEYSTORE)
                .ifPresent(file ->
                        add(stores, "keystore", file, settings.find(Catalog.SCHEMA_REGISTRY_KEYSTORE_PASSWORD)));
        if (stores.isEmpty()) {
            return DefaultClientTlsStrategy.createSystemDefault();
        }
        try (DefaultSslEngineFactory loader = new DefaultSslEngineFactory()) {
            loader.configure(new ConfigDef().withClientSslSupport().parse(stores));
            return new DefaultClientTlsStrategy(loader.sslContext());
        } catch (KafkaException e) {
            throw CommandFailure.usage("the TLS files of the schema registry cannot be used: " + e.getMessage() + " ("
                    + ExceptionUtils.getRootCause(e).getMessage() + ")");
        }
    }

    private static void add(Map<String, String> stores, String store, Path file, Optional<String> password) {
        boolean pem;
        try {
            pem = Files.readString(file, ISO_8859_1).contains("-----BEGIN ");
        } catch (IOException e) {
            throw CommandFailure.usage("schema_registry." + store + ": " + file + " cannot be read");
        }
        stores.put("ssl." + store + ".location", file.toString());
        // Java reads JKS under the name of PKCS12 too.
        stores.put("ssl." + store + ".type", pem ? "PEM" : "PKCS12");
        if (!pem) {
            password.ifPresent(text -> stores.put("ssl." + store + ".password", text));
        } else if (store.equals("keystore")) {
            password.ifPresent(text -> stores.put("ssl.key.password", text));
        }
    }
}
