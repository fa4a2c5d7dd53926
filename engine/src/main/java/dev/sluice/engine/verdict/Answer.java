package dev.sluice.engine.verdict;

import java.util.List;

/**
 * What a model said, and how it stopped.
 *
 * @param text the raw output, untouched
 * @param alternatives the further choices or tool calls of the same response; unless they say the same as {@code
 *     text}, the answer is a tie
 */
public record Answer(String text, Finish finish, List<String> alternatives) {
    public Answer(String text, Finish finish) {
        this(text, finish, List.of());
    }
}
