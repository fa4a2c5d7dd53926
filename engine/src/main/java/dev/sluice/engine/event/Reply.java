package dev.sluice.engine.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a response body says, gathered one choice at a time. */
final class Reply {
    private static final Pattern OBJECT_START = Pattern.compile("\\{\\s*+(?:[\"'“]|\\w++\\s*+:)");

    private final Set<String> answers = new LinkedHashSet<>();
    private final StringBuilder text = new StringBuilder();
    private final List<String> toolArguments = new ArrayList<>();
    private Finish finish = Finish.UNKNOWN;
    private @Nullable String stopWord;
    private @Nullable Long inputTokens;
    private @Nullable Long outputTokens;

    void text(JsonNode part) {
        text.append(part.asText());
    }

    void paragraph() {
        if (!text.isEmpty()) {
            text.append('\n');
        }
    }

    void toolCall(JsonNode arguments) {
        toolArguments.add(arguments.asText());
    }

    void refusal(JsonNode words) {
        if (!words.asText().isEmpty()) {
            paragraph();
            text(words);
            ended(Finish.REFUSED);
        }
    }

    void ended(Finish how) {
        finish = StopWords.moreCautious(finish, how);
    }

    /** Ends a choice. Text beside a tool call only announces it, unless it has an object of its own. */
    void endChoice(JsonNode stop) {
        answers.addAll(toolArguments);
        if (toolArguments.isEmpty() || OBJECT_START.matcher(text).find()) {
            answers.add(text.toString());
        }
        toolArguments.clear();
        text.setLength(0);
        Finish before = finish;
        ended(StopWords.finish(stop.textValue()));
        if (stopWord == null || finish != before) {
            stopWord = stop.textValue();
        }
    }

    void inputTokens(JsonNode... parts) {
        inputTokens = sum(parts);
    }

    void outputTokens(JsonNode... parts) {
        outputTokens = sum(parts);
    }

    private static @Nullable Long sum(JsonNode... parts) {
        Long sum = null;
        for (JsonNode part : parts) {
            if (part.isIntegralNumber()) {
                sum = (sum == null ? 0 : sum) + part.longValue();
            }
        }
        return sum;
    }

    Answer answer() {
        List<String> all = answers.isEmpty() ? List.of("") : List.copyOf(answers);
        return new Answer(all.get(0), finish, all.subList(1, all.size()));
    }

    @Nullable
    String stopWord() {
        return stopWord;
    }

    @Nullable
    Long inputTokenCount() {
        return inputTokens;
    }

    @Nullable
    Long outputTokenCount() {
        return outputTokens;
    }
}
