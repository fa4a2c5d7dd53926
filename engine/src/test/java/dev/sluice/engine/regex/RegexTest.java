package dev.sluice.engine.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
    static Stream<Arguments> patterns() {
        return Stream.of(
                arguments("^a$", "a", "a\n"),
                arguments("^\\d\\w$", "1_", "١a"),
                arguments("^\\s+$", "\u00a0\ufeff\u000b", "\u0085"),
                arguments("^[^\\S\\n]$", " ", "\n"),
                arguments("^.$", "😀", "\u2028"),
                arguments("^[^]$|[]", "\n", "ab"),
                arguments("^[a&&b[]+$", "&[", "c"),
                arguments("^[\\w-.]+$", "a-.", ","),
                arguments("\\bx", "éx", "ax"),
                arguments("^\\uD83D\\uDE00\\u{1F600}{x}$", "😀😀{x}", "😀"),
                arguments("^\\p{Letter}\\P{Lu}\\p{Script=Greek}$", "éaλ", "éAλ"),
                arguments("^(\\p{Extended_Pictographic}|\\p{Emoji_Component})+$", "👍🏽", "a"),
                arguments("^(?<the_mark>[*_])?a\\k<the_mark>$", "a", "*a_"),
                arguments("^(?!-)[a-z-]+(?<!-)$", "a-b", "a-"),
                arguments("(?<=^.)a", "😀a", "bba"),
                arguments("^(a{2}){1,500}b{0,1000}$", "aab", "ab"),
                arguments("(?i)^(?P<word>ab)\\Z", "AB", "abc"));
    }

    @ParameterizedTest
    @MethodSource("patterns")
    void readsPatternsAsEcma262DoesInBothEngines(String pattern, String match, String mismatch) {
        assertThat(finds(pattern, match)).isTrue();
        assertThat(finds(pattern, mismatch)).isFalse();
        if (Translator.forJdk(pattern).linear()) {
            var linear =
                    com.google.re2j.Pattern.compile(Translator.forRe2(pattern).pattern());
            assertThat(linear.matcher(match).find()).isTrue();
            assertThat(linear.matcher(mismatch).find()).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(",
                ")",
                "[a",
                "a**",
                "a++",
                "[z-a]",
                "a{2,1}",
                "\\",
                "\\q",
                "\\1",
                "\\p{Nope}",
                "(?>a)",
                "(?<=.a*)b"
            })
    void refusesWhatIsNotAPattern(String pattern) {
        assertThatIllegalArgumentException().isThrownBy(() -> new Regex(pattern));
    }

    @Test
    void needsNoBudgetForPatternsThatOnlyBacktrackingMakesCostly() {
        assertThat(new Regex("^(.*a){20}$").isFoundIn("a".repeat(100) + "!", new Budget(0)))
                .isFalse();
        assertThat(new Regex("a+b").isFoundIn("a".repeat(200_000), new Budget(0)))
                .isFalse();
    }

    @Test
    void matchesLongTextWithoutOverflowingTheStack() {
        assertThat(finds("^(a|b)*$", "ab".repeat(200_000))).isTrue();
        assertThat(finds("^(?!b)(a|b)*$", "ab".repeat(20_000))).isTrue();
    }

    private static boolean finds(String pattern, String text) {
        return new Regex(pattern).isFoundIn(text, new Budget(1000));
    }
}
