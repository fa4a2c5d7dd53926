package dev.sluice.engine.judge;

import dev.sluice.engine.clean.Cleaned;
import java.util.regex.Pattern;

/** Recognises a refusal by its opening words. It only ever holds: one that it misses has no JSON, and is held too. */
final class Refusals {
    private static final int OPENING_LENGTH = 120;
    private static final Pattern REFUSAL = Pattern.compile(
            "(?i)(?:(?:I['’]m sorry|I am sorry|sorry|I apologi[sz]e|unfortunately|as an AI[^,]*+)[,.!]? (?:but )?)?"
                    + "I(?: can['’]?t| cannot| can not| won['’]t| will not|(?:['’]m| am) (?:unable|not able) to| must decline to)"
                    + " (?:help|assist|comply|fulfill?|do that|do this|provide (?:that|this)|complete (?:that|this))"
                    + "|(?:很|非常)?(?:抱歉|对不起)[，,]?\\s*我(?:无法|不能)(?:帮|协助|满足|完成)");

    private Refusals() {}

    /** Whether the prose that reaches up to the offset opens with a refusal. */
    static boolean opens(Cleaned output, int proseEnd) {
        int end = Math.min(proseEnd, output.start() + OPENING_LENGTH);
        return end > output.start()
                && output.text().charAt(output.start()) != '`'
                && REFUSAL.matcher(output.text()).region(output.start(), end).lookingAt();
    }
}
