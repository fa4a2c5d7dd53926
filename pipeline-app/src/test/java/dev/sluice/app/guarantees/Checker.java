package dev.sluice.app.guarantees;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The five guarantees together. It learns only from the topics, the provider's calls and the API's answers. */
final class Checker {
    private final Traffic traffic;
    private final AccountedFor accountedFor;
    private final OneAttempt oneAttempt = new OneAttempt();
    private final NeverStalled neverStalled = new NeverStalled();
    private final Map<String, Boolean> answers = new LinkedHashMap<>();
    private final List<Guarantee> all;
    private final Map<String, Long> seen = new TreeMap<>();
    private int caughtUpTo;

    Checker(Traffic traffic) {
        this.traffic = traffic;
        accountedFor = new AccountedFor(answers);
        all = List.of(new Valid(), new Faithful(), accountedFor, oneAttempt, neverStalled);
    }

    synchronized void seeInput(int number) {
        accountedFor.seeInput(number);
    }

    synchronized void see(Outcome outcome) {
        all.forEach(guarantee -> guarantee.see(outcome));
        note(
                switch (outcome.place()) {
                    case VALIDATED ->
                        outcome.isCopy()
                                ? "copy"
                                : outcome.isReplay()
                                        ? "replay " + outcome.job().kind()
                                        : "route " + outcome.text("route");
                    case REVIEW -> "held " + outcome.text("reason");
                    case DEAD_LETTER -> "dead letter";
                    case REJECTED -> "rejected";
                });
    }

    synchronized void seeMetrics(String key, JsonNode window) {
        accountedFor.seeMetrics(key, window);
        oneAttempt.seeMetrics(key, window);
    }

    synchronized void seeCall(Job job) {
        oneAttempt.seeCall(job);
        note("call");
    }

    synchronized void seeAnswer(String decision, boolean won) {
        answers.put(decision, won);
        note(won ? "decision won" : "decision refused");
    }

    /** Every input below this has its first outcome, but for those that may wait for something. */
    synchronized int caughtUpTo() {
        caughtUpTo = accountedFor.nextUnsettled(caughtUpTo);
        while (traffic.input(caughtUpTo).kind().waits()) {
            caughtUpTo = accountedFor.nextUnsettled(caughtUpTo + 1);
        }
        return caughtUpTo;
    }

    synchronized boolean isSettled(int input) {
        return accountedFor.nextUnsettled(input) > input;
    }

    synchronized int inputs() {
        return accountedFor.inputs();
    }

    /** How often each kind of thing has happened, to show what a run has put to the test. */
    synchronized Map<String, Long> seen() {
        return new TreeMap<>(seen);
    }

    synchronized long seen(String what) {
        return seen.getOrDefault(what, 0L);
    }

    synchronized long longestWait() {
        return neverStalled.longestWait();
    }

    synchronized List<String> violations() {
        return named(Guarantee::violations);
    }

    /** Empty if the run may end here with every promise kept. */
    synchronized List<String> findings() {
        return Stream.concat(violations().stream(), named(Guarantee::outstanding).stream())
                .toList();
    }

    private List<String> named(Function<Guarantee, List<String>> findings) {
        return all.stream()
                .flatMap(guarantee -> findings.apply(guarantee).stream()
                        .map(finding -> guarantee.getClass().getSimpleName() + ": " + finding))
                .toList();
    }

    private void note(String what) {
        seen.merge(what, 1L, Long::sum);
    }
}
