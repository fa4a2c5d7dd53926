package dev.sluice.app.settings;

import static dev.sluice.app.settings.SettingType.ANY_TEXT;
import static dev.sluice.app.settings.SettingType.PATH;
import static dev.sluice.app.settings.SettingType.PORT;
import static dev.sluice.app.settings.SettingType.SERVERS;
import static dev.sluice.app.settings.SettingType.URL;
import static dev.sluice.app.settings.SettingType.URLS;
import static dev.sluice.app.settings.SettingType.duration;
import static dev.sluice.app.settings.SettingType.integer;
import static dev.sluice.app.settings.SettingType.text;
import static dev.sluice.app.settings.SettingType.word;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every setting. A test holds the table in docs/settings.md to these declarations. */
public final class Catalog {
    private static final List<Setting<?>> ALL = new ArrayList<>();

    public static final Setting<String> BOOTSTRAP_SERVERS =
            declare("bootstrap_servers", SERVERS, null, "The Kafka cluster. `run` needs it, and `dev` starts its own.");
    public static final Setting<Path> CONTRACTS = declare(
            "contracts",
            PATH,
            null,
            "The folder of contracts, or the word `registry`. `run` needs it, and `dev` falls back on the examples.");
    public static final Setting<Duration> CONTRACT_GRACE = declare(
            "contract_grace",
            duration("1s", "10m"),
            "5s",
            "How long a record waits for a contract that is not loaded, before it becomes a dead letter.");
    public static final Setting<Path> DATA_DIR =
            declare("data_dir", PATH, ".sluice", "Where one instance keeps its state, and `dev` its broker's data.");
    public static final Setting<Integer> KAFKA_PORT =
            declare("kafka_port", PORT, "9092", "The port of the broker in `dev`.");
    public static final Setting<String> HTTP_HOST = declare(
            "http.host",
            text("a host name or an IP address", "[\\w.:%-]+"),
            "127.0.0.1",
            "The address on which `run` serves HTTP. `dev` always uses loopback.");
    public static final Setting<Integer> HTTP_PORT = declare("http.port", PORT, "8080", "The HTTP port.");
    public static final Setting<List<String>> ACCESS_TOKENS = declare(
            "access.tokens",
            SettingType.list(
                    "name:role:token, with monitor, viewer, reviewer or operator and a token of 16 or more characters",
                    "[^:\\p{Cntrl}]{1,64}:(?i:monitor|viewer|reviewer|operator):[!-~]{16,512}"),
            null,
            "Who may use the API and `/metrics`.");
    public static final Setting<String> ACCESS_PROXY_HEADER = declare(
            "access.proxy.header",
            text("the name of a header", "[\\w-]+"),
            null,
            "Where a trusted proxy names the user that it has signed in.");
    public static final Setting<List<String>> ACCESS_PROXY_ADDRESSES = declare(
            "access.proxy.addresses",
            SettingType.list(
                    "IP addresses or ranges", "(\\d+(\\.\\d+){3}|[\\p{XDigit}:]*:[\\p{XDigit}:.]+)(/\\d{1,3})?"),
            null,
            "The only addresses from which that header counts.");
    public static final Setting<List<String>> ACCESS_PROXY_REVIEWERS = declare(
            "access.proxy.reviewers",
            SettingType.list("names", ".+"),
            null,
            "The proxy's users who are reviewers; `*` for all. The rest are viewers.");
    public static final Setting<List<String>> ACCESS_PROXY_OPERATORS = declare(
            "access.proxy.operators", SettingType.list("names", ".+"), null, "The proxy's users who are operators.");
    public static final Setting<URI> SERVICE_URL =
            declare("url", URL, null, "Where commands find the HTTP API. Unset, at the `sluice dev` running here.");
    public static final Setting<String> TOKEN = declare(
            "token",
            text("a token of visible ASCII characters", "[!-~]+"),
            null,
            "The token that commands send to the HTTP API.");
    public static final Setting<String> TOPICS_PREFIX = declare(
            "topics.prefix",
            text("up to 64 letters, digits, dots, dashes and underscores", "[A-Za-z0-9][\\w.-]{0,63}"),
            "sluice",
            "Starts every topic's name, and names the consumer group.");
    public static final Setting<Integer> TOPICS_PARTITIONS =
            declare("topics.partitions", integer(1, 10_000), "4", "Partitions of the topics that Sluice creates.");
    public static final Setting<Integer> TOPICS_REPLICAS = declare(
            "topics.replication_factor",
            integer(1, 100),
            null,
            "Replicas of the topics that Sluice creates. Unset, the broker decides.");
    public static final Setting<Integer> TOPICS_MAX_RECORD_BYTES = declare(
            "topics.max_record_bytes",
            integer(524_288, 67_108_864),
            "16777216",
            "The largest record, for the topics that Sluice creates and for its clients.");
    public static final Setting<Integer> THREADS =
            declare("threads", integer(1, 256), "1", "Stream threads in this instance.");
    public static final Setting<Duration> COMMIT_INTERVAL = declare(
            "commit_interval",
            duration("1ms", "3s"),
            "100ms",
            "How often outcomes are committed, and so become visible. Held answers bring further commits, except under a backlog.");
    public static final Setting<Duration> METRICS_WINDOW =
            declare("metrics.window", duration("1s", "1h"), "1m", "The length of a metrics window.");
    public static final Setting<Duration> METRICS_LATENESS = declare(
            "metrics.lateness",
            duration("1h", "30d"),
            "1d",
            "How long a window takes late responses. Older ones count in the current window.");
    public static final Setting<Integer> METRICS_MAX_GROUPS = declare(
            "metrics.max_groups", integer(1, 100_000), "2000", "Groups in one window. Further ones count as `other`.");
    public static final Setting<Duration> REVIEW_CLAIM = declare(
            "review.claim",
            duration("1s", "1d"),
            "10m",
            "How long a claim keeps other reviewers from deciding an item.");
    public static final Setting<Duration> REVIEW_RETENTION = declare(
            "review.retention",
            duration("1m", "3650d"),
            "30d",
            "How long a decided item is kept, and so cannot be reopened by a resend.");
    public static final Setting<Duration> AUDIT_RETENTION = declare(
            "review.audit_retention", duration("1m", "365d"), "7d", "How long an audit sample waits for its mark.");

    public static final Setting<List<URI>> SCHEMA_REGISTRY_URL =
            declare("schema_registry.url", URLS, null, "The Schema Registry. Unset, none is used.");
    public static final Setting<String> SCHEMA_REGISTRY_USERNAME =
            declare("schema_registry.username", ANY_TEXT, null, "The user or API key for basic authentication.");
    public static final Setting<String> SCHEMA_REGISTRY_PASSWORD =
            declare("schema_registry.password", ANY_TEXT, null, "Its password or secret.");
    public static final Setting<String> SCHEMA_REGISTRY_TOKEN = declare(
            "schema_registry.token", text("a token of visible ASCII characters", "[!-~]+"), null, "A bearer token.");
    public static final Setting<Path> SCHEMA_REGISTRY_TOKEN_FILE = declare(
            "schema_registry.token_file", PATH, null, "A file that holds the bearer token, read for each call.");
    public static final Setting<Path> SCHEMA_REGISTRY_TRUSTSTORE = declare(
            "schema_registry.truststore",
            PATH,
            null,
            "The authorities to trust, as PEM, PKCS12 or JKS. Unset, Java's own.");
    public static final Setting<String> SCHEMA_REGISTRY_TRUSTSTORE_PASSWORD =
            declare("schema_registry.truststore_password", ANY_TEXT, null, "Its password, if it has one.");
    public static final Setting<Path> SCHEMA_REGISTRY_KEYSTORE = declare(
            "schema_registry.keystore", PATH, null, "A client certificate with its key, as PEM, PKCS12 or JKS.");
    public static final Setting<String> SCHEMA_REGISTRY_KEYSTORE_PASSWORD =
            declare("schema_registry.keystore_password", ANY_TEXT, null, "Its password, if it has one.");
    public static final Setting<Duration> SCHEMA_REGISTRY_REFRESH = declare(
            "schema_registry.refresh",
            duration("1s", "1h"),
            "10s",
            "How often contracts from the registry are checked for new versions.");
    public static final Setting<Duration> SCHEMA_REGISTRY_TIMEOUT = declare(
            "schema_registry.timeout",
            duration("100ms", "5m"),
            "10s",
            "How long one request to the registry may take.");
    public static final Setting<Duration> SCHEMA_REGISTRY_MAX_WAIT = declare(
            "schema_registry.max_wait",
            duration("1s", "30d"),
            "3d",
            "How long a record waits for the registry, before it becomes a dead letter.");
    public static final Setting<URI> ALERTS_WEBHOOK_URL =
            declare("alerts.webhook_url", URL, null, "Where each quality alert is also posted, as JSON.");

    public static final Setting<String> OUTPUT_FORMAT = declare(
            "output.format",
            word("avro", "json"),
            "avro",
            "The format of the outputs where a registry is set. With none, they are JSON.");
    public static final Setting<String> OUTPUT_SCHEMAS = declare(
            "output.schemas",
            word("register", "look-up"),
            "register",
            "Whether Sluice may register the outputs' Avro schemas, or only looks them up.");

    public static final Setting<String> REPAIR_PROVIDER = declare(
            "repair.provider",
            word("openai", "anthropic"),
            null,
            "The API of the repair model. Unset, no model is called.");
    public static final Setting<URI> REPAIR_BASE_URL =
            declare("repair.base_url", URL, null, "Where that API is served. Unset, the provider's own service.");
    public static final Setting<String> REPAIR_MODEL = declare(
            "repair.model",
            text("a name of up to 256 characters", ".{1,256}"),
            null,
            "The repair model. A provider needs it.");
    public static final Setting<String> REPAIR_API_KEY = declare(
            "repair.api_key",
            text("a key of visible ASCII characters", "[!-~]+"),
            null,
            "The provider's key. A local server may need none.");
    public static final Setting<Integer> REPAIR_CONCURRENCY = declare(
            "repair.concurrency", integer(1, 1024), "16", "Calls to the repair model that may be under way at once.");
    public static final Setting<Duration> REPAIR_TIMEOUT =
            declare("repair.timeout", duration("100ms", "1h"), "60s", "How long one call may take, retries included.");
    public static final Setting<Duration> REPAIR_DEADLINE = declare(
            "repair.deadline",
            duration("1s", "1h"),
            "2m",
            "How long a record on Kafka may wait for its repair, queueing included.");
    public static final Setting<Duration> REPAIR_RETENTION = declare(
            "repair.retention",
            duration("1m", "365d"),
            "7d",
            "How long a `request_id` is remembered as having had its attempt.");
    public static final Setting<Integer> REPAIR_DAILY_TOKENS = declare(
            "repair.daily_tokens",
            integer(0, 2_000_000_000),
            "5000000",
            "Tokens that repairs may use in a UTC day, or in one run of `check`.");
    public static final Setting<Integer> REPAIR_MAX_OUTPUT_TOKENS = declare(
            "repair.max_output_tokens",
            integer(16, 200_000),
            "16384",
            "The longest reply, with the model's reasoning.");

    private Catalog() {}

    static List<Setting<?>> all() {
        return List.copyOf(ALL);
    }

    private static <T> Setting<T> declare(
            String name, SettingType<T> type, @Nullable String defaultText, String description) {
        Setting<T> setting = new Setting<>(name, type, defaultText, description);
        ALL.add(setting);
        return setting;
    }
}
