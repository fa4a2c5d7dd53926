package dev.sluice.app.it;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.sluice.app.it.SluiceProcess.completed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.sluice.app.broker.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console in a real browser. Each test has its own items, which it finds by their model. */
class ConsoleIT {
    private static final String REVIEWER = "reviewer-token-0123456789abcdef";
    private static final String VIEWER = "viewer-token-0123456789abcdef";
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
    private static final int PORT = Loopback.freePort();

    @TempDir
    static Path home;

    private static String cluster;
    private static SluiceProcess sluice;
    private static Chromium chromium;
    private static Browser browser;

    private final Page page = browser.newPage();

    @BeforeAll
    static void start() throws Exception {
        chromium = new Chromium();
        browser = chromium.launch();
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
        Files.writeString(
                Files.createDirectories(home.resolve("contracts/bill")).resolve("v1.schema.json"),
                "{\"type\": \"object\", \"properties\": {\"state\": {\"enum\": [\"open\", \"paid\"]}}}");
        Files.write(
                home.resolve("in.jsonl"),
                List.of(
                        event(
                                "digits",
                                "edit",
                                "{\"id\": 1234567890123456789012345, \"fee\": 0.10, \"state\": \"due\"}"),
                        event(MARKUP, "markup", "{\"state\": \"" + MARKUP + Character.toString(0x202E) + "\"}"),
                        event("first", "keys", "{\"state\": 1}"),
                        event("second", "keys", "{\"state\": 2}"),
                        event("left", "leave", "{\"state\": 3}"),
                        event("one", "bulk", "No."),
                        event("other", "bulk", "Never.")));
        cluster = " --set topics.prefix=console --bootstrap-servers " + SharedBroker.bootstrapServers();
        sluice = new SluiceProcess(
                home,
                "run --contracts contracts --set http.host=127.0.0.1 --http-port %d --set access.tokens=reviewer-1:reviewer:%s,viewer-1:viewer:%s%s"
                        .formatted(PORT, REVIEWER, VIEWER, cluster));
        sluice.awaitOutput("Sluice is ready");
        completed(home, "publish in.jsonl" + cluster, 0);
    }

    @AfterAll
    static void stop() {
        if (sluice != null) {
            sluice.close();
        }
        if (chromium != null) {
            chromium.close();
        }
    }

    @AfterEach
    void closePage() {
        page.close();
    }

    @Test
    void anEditSurvivesAReloadAndIsDeliveredWithEveryDigit() {
        openQueue(REVIEWER, "edit", 1);
        page.keyboard().press("s");
        assertThat(page.getByLabel("Evidence").locator("mark")).containsText("due");
        assertThat(page.getByLabel("Draft")).containsText("1 fault");
        page.keyboard().press("e");
        page.keyboard().type("paid");
        page.onDialog(dialog -> dialog.accept());
        page.reload();
        assertThat(page.getByLabel("Draft")).containsText("Passes the contract");
        assertThat(page.locator("del")).hasText("\"due\"");
        assertThat(page.locator("ins")).hasText("\"paid\"");
        button("Approve").click();

        assertThat(page.getByText("Approved: digits")).isVisible();
        await().atMost(SluiceProcess.PATIENCE)
                .untilAsserted(() -> assertThat(completed(home, "tail validated --no-follow" + cluster, 0)
                                .out())
                        .containsOnlyOnce("{\"id\":1234567890123456789012345,\"fee\":0.10,\"state\":\"paid\"}")
                        .contains("\"route\":\"review\"", "reviewer-1"));
    }

    @Test
    void markupStaysTextAndAViewerOnlyReads() {
        openQueue(VIEWER, "markup", 1);
        assertThat(page.locator("tbody")).containsText(MARKUP);
        assertThat(page.locator("main img")).hasCount(0);
        page.keyboard().press("s");
        assertThat(page.getByLabel("Evidence")).containsText(MARKUP + "‹U+202E›");
        assertThat(page.locator("h1")).hasText(MARKUP);
        page.keyboard().press("x");
        assertThat(page.getByLabel("Context")).containsText(MARKUP);
        assertThat(page.locator("main").locator("img, b, textarea")).hasCount(0);
        assertThat(button("Reject")).hasCount(0);
        assertThat(page.evaluate("() => { try { document.body.innerHTML = '<p>'; } catch (e) { return e.name; } }"))
                .isEqualTo("TypeError");
    }

    @Test
    void aRetryKeepsItsIdAndAHeldKeyDecidesNothingMore() {
        List<String> sent = new ArrayList<>();
        page.route("**/decision", route -> {
            sent.add(route.request().postData());
            if (sent.size() == 1) {
                route.fulfill(new Route.FulfillOptions().setStatus(503));
            } else {
                route.resume();
            }
        });
        openQueue(REVIEWER, "keys", 2);
        page.keyboard().press("s");
        assertThat(button("Reject")).isEnabled();
        String decided = page.locator("h1").textContent();
        page.keyboard().down("r");
        button("Try again").click();
        assertThat(page.locator("h1")).hasText(decided.equals("first") ? "second" : "first");
        assertThat(button("Reject")).isEnabled();
        page.keyboard().down("r");
        page.keyboard().press("q");

        assertThat(page.locator("tbody tr")).hasCount(1);
        assertThat(sent).hasSize(2).containsOnly(sent.get(0));
        assertThat(sent.get(0)).contains("decision_id");
    }

    @Test
    void aGroupIsRejectedOnceConfirmed() {
        openQueue(REVIEWER, "bulk", 2);
        button("Reject…").click();
        button("Reject 2 items").click();
        assertThat(page.getByText("No item matches these filters.")).isVisible();
    }

    @Test
    void signingOutReleasesTheClaim() {
        openQueue(REVIEWER, "leave", 1);
        page.waitForResponse("**/claim", () -> page.keyboard().press("s"));
        button("Sign out").click();
        assertThat(page.getByLabel("Access token")).isVisible();

        openQueue(VIEWER, "leave", 1);
        assertThat(page.locator("tbody")).not().containsText("claimed");
    }

    private void openQueue(String token, String model, int items) {
        page.navigate("http://127.0.0.1:%d/#/queue?model=%s".formatted(PORT, model));
        page.getByLabel("Access token").fill(token);
        button("Sign in").click();
        await().pollInSameThread().atMost(SluiceProcess.PATIENCE).until(() -> {
            page.locator("h1").or(button("Try again")).waitFor();
            if (page.locator("tbody tr").count() == items) {
                return true;
            }
            page.reload();
            return false;
        });
    }

    private Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    private static String event(String requestId, String model, String output) throws IOException {
        Map<String, String> schema = Map.of("name", "bill", "version", "v1");
        return new ObjectMapper()
                .writeValueAsString(Map.of(
                        "request_id",
                        requestId,
                        "model",
                        model,
                        "schema",
                        schema,
                        "output",
                        output,
                        "context",
                        Map.of("note", MARKUP)));
    }
}
