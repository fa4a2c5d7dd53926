package dev.sluice.app.review;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.http.Refusal;
import dev.sluice.engine.event.ReviewIds;
import dev.sluice.events.PlainJson;
import dev.sluice.topology.queue.QueueRecords;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexTest {
    private static final Instant NOW = Instant.parse("2027-01-04T12:00:00Z");
    private static final int COUNT = 6;

    @TempDir
    Path folder;

    private Index index;

    @BeforeEach
    void fill() throws IOException {
        index = Index.open(folder, "first", Map.of(0, 0L), NOW);
        for (int n = COUNT - 1; n >= 0; n--) {
            put(n, "pending");
        }
        put(1, "approved");
        put(4, "sent_back");
    }

    @AfterEach
    void close() {
        index.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kind=review                 | 0 2 3 5
            kind=audit                  | ''
            status=all                  | 0 1 2 3 4 5
            status=decided              | 1 4
            status=regenerate           | 4
            model=m1                    | 3 5
            contract=note               | 0 2 3 5
            contract=note:2             | 3 5
            contract=no                 | ''
            prompt_version=v9           | ''
            reason=syntax               | ''
            pointer=/tags/2             | 2
            pointer=/tags/*             | 0 2 3 5
            request_id=r3               | 3
            request_id=r1               | ''
            request_id=r1&status=all    | 1
            older_than=8h               | 0 2
            newer_than=8h&older_than=7h | 2 3
            """)
    void pagesAndCountsWhatMatches(String query, String expected) {
        Filter filter = filter(query);
        List<String> found = new ArrayList<>();
        for (List<Row> page = index.page(filter, "", 2);
                !page.isEmpty();
                page = index.page(filter, page.get(page.size() - 1).position(), 2)) {
            assertThat(page).hasSizeLessThanOrEqualTo(2);
            page.forEach(row -> found.add(row.reviewId().replaceFirst(".*-", "")));
        }
        assertThat(String.join(" ", found)).isEqualTo(expected);
        assertThat(Summary.of(index, filter, NOW).get("total").asInt()).isEqualTo(found.size());
    }

    @Test
    void groupsLikeFailuresAndForgetsWhatIsDeleted() {
        index.apply(Map.of(id(0), Optional.empty(), id(9), Optional.of("junk".getBytes(UTF_8))), Map.of(0, 9L));
        JsonNode summary = Summary.of(index, filter("kind=review"), NOW);
        assertThat(index.item(id(0))).isEmpty();
        assertThat(summary.at("/pending/review").asInt()).isEqualTo(3);
        assertThat(summary.get("oldest_age_seconds").asLong()).isEqualTo(8 * 3600);
        assertThat(summary.get("groups"))
                .extracting(group -> group.get("count") + " " + group.get("contract") + " " + group.get("pointer"))
                .containsExactly("2 \"note/v2\" \"/tags/*\"", "1 \"note/v1\" \"/tags/*\"");
        assertThat(index.page(filter("group=" + summary.at("/groups/0/group").asText()), "", 9))
                .extracting(Row::reviewId)
                .containsExactly(id(3), id(5));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "the same topic,  first,  7, 1, true",
        "another topic,   second, 7, 1, false",
        "a shorter topic, first,  6, 1, false",
        "a long absence,  first,  7, 8, false"
    })
    void isKeptOnlyWhileItDescribesTheTopic(String name, String source, long end, int days, boolean kept)
            throws IOException {
        index.close();
        index = Index.open(folder, source, Map.of(0, end), NOW.plus(Duration.ofDays(days)));
        assertThat(index.item(id(0)).isPresent()).isEqualTo(kept);
        assertThat(index.offset(0)).isEqualTo(kept ? 7 : 0);
    }

    @Test
    void knowsWhichRequestsWaitAlsoAfterARestart() throws IOException {
        put(2, "pending");
        put(2, "rejected");
        put(3, "pending");
        assertThat(waiting()).containsExactly(0, 3, 5);
        index.close();
        index = Index.open(folder, "first", Map.of(0, 7L), NOW);
        assertThat(waiting()).containsExactly(0, 3, 5);
    }

    private IntStream waiting() {
        return IntStream.rangeClosed(0, COUNT).filter(n -> index.mayHold(ReviewIds.keyOfRequest("r" + n)));
    }

    @Test
    void isBuiltAnewWhenDamaged() throws IOException {
        index.close();
        assertThatThrownBy(() -> index.item(id(0))).isInstanceOf(Refusal.class);
        Files.writeString(folder.resolve("CURRENT"), "damaged");
        index = Index.open(folder, "first", Map.of(0, 7L), NOW);
        assertThat(index.offset(0)).isZero();
    }

    @Test
    void isBuiltAnewWhenDamageShowsOnlyOnReading() throws IOException {
        index.close();
        File[] tables = folder.toFile().listFiles((parent, name) -> name.endsWith(".sst"));
        Path table = assertThat(tables).singleElement().actual().toPath();
        byte[] bytes = Files.readAllBytes(table);
        bytes[new String(bytes, ISO_8859_1).indexOf("1:first")] ^= 1;
        Files.write(table, bytes);

        index = Index.open(folder, "first", Map.of(0, 7L), NOW);
        assertThat(index.offset(0)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"modle=m1, no filter modle", "status=open, status must be", "older_than=soon, older_than must be"})
    void refusesAFilterThatItDoesNotUnderstand(String query, String message) {
        assertThatThrownBy(() -> filter(query)).hasMessageContaining(message);
    }

    @Test
    void amongManyWaitingRequestsMissesNoneAndSeldomErs() {
        WaitingRequests waiting = new WaitingRequests();
        Facets pending = new Facets("review", Facets.PENDING, "", "", "", "", "", "", "");
        IntStream.range(0, 100_000).forEach(n -> waiting.count(new Row(id(n), 0, "", pending, List.of()), 1));
        IntStream.range(0, 50_000).forEach(n -> waiting.count(new Row(id(n), 0, "", pending, List.of()), -1));

        IntPredicate mayWait = n -> waiting.mayHave(ReviewIds.keyOfRequest("r" + n));
        assertThat(IntStream.range(50_000, 100_000).allMatch(mayWait)).isTrue();
        assertThat(IntStream.range(0, 50_000).filter(mayWait).count()).isLessThan(10);
    }

    /** Item n arrived 10 - n hours ago. */
    private void put(int n, String status) {
        String json = """
                {"review_id": "%1$s", "kind": "review", "status": "%2$s", "arrival": "%3$s",
                 "review": {"review_id": "%1$s", "request_id": "r%4$d", "schema": {"name": "note", "version": "v%5$d"},
                            "model": "m%6$d", "reason": "schema", "output": "{}",
                            "errors": [{"code": "type", "pointer": "/tags/%4$d", "message": "wrong"}]}}
                """.formatted(id(n), status, NOW.minus(Duration.ofHours(10L - n)), n, 1 + n / 3, n % 2);
        index.apply(
                Map.of(id(n), Optional.of(PlainJson.write(QueueRecords.item(json.getBytes(UTF_8))))), Map.of(0, 7L));
    }

    private static String id(int n) {
        return ReviewIds.keyOfRequest("r" + n) + "-" + n;
    }

    private static Filter filter(String query) {
        Map<String, String> given = new HashMap<>();
        for (String pair : query.split("&", -1)) {
            given.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
        }
        return new Filter(given, NOW);
    }
}
