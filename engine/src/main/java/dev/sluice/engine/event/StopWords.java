package dev.sluice.engine.event;

import dev.sluice.engine.verdict.Finish;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Every provider's words for how a turn ended. */
final class StopWords {
    private static final List<Finish> RISING_CAUTION =
            List.of(Finish.UNKNOWN, Finish.FINISHED, Finish.CUT_OFF, Finish.FILTERED, Finish.REFUSED);

    private StopWords() {}

    static Finish finish(@Nullable String word) {
        if (word == null) {
            return Finish.UNKNOWN;
        }
        // Python prints an enum constant with its type, as in FinishReason.MAX_TOKENS.
        String name = word.substring(word.lastIndexOf('.') + 1).strip().toLowerCase(Locale.ROOT);
        return switch (name.replace('-', '_').replace(' ', '_')) {
            case "stop",
                    "tool_calls",
                    "function_call",
                    "completed",
                    "complete",
                    "end_turn",
                    "stop_sequence",
                    "tool_use",
                    "eos",
                    "eos_token" -> Finish.FINISHED;
            case "length",
                    "max_tokens",
                    "max_output_tokens",
                    "max_completion_tokens",
                    "model_length",
                    "model_context_window_exceeded",
                    "incomplete" -> Finish.CUT_OFF;
            case "failed",
                    "error",
                    "abort",
                    "timeout",
                    "cancelled",
                    "canceled",
                    "queued",
                    "in_progress",
                    "pause_turn",
                    "compaction",
                    "other",
                    "malformed_function_call",
                    "unexpected_tool_call",
                    "too_many_tool_calls",
                    "no_image",
                    "image_other",
                    "malformed_model_output",
                    "malformed_tool_use",
                    "insufficient_system_resource",
                    "load",
                    "unload" -> Finish.CUT_OFF;
            case "content_filter",
                    "content_filtered",
                    "guardrail_intervened",
                    "safety",
                    "recitation",
                    "language",
                    "blocklist",
                    "prohibited_content",
                    "spii",
                    "image_safety",
                    "image_prohibited_content",
                    "image_recitation" -> Finish.FILTERED;
            case "refusal" -> Finish.REFUSED;
            default -> Finish.UNKNOWN;
        };
    }

    /** Where two sources tell how a turn ended, the one that gives more reason to hold it counts. */
    static Finish moreCautious(Finish one, Finish other) {
        return RISING_CAUTION.indexOf(one) >= RISING_CAUTION.indexOf(other) ? one : other;
    }
}
