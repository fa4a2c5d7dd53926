package dev.sluice.engine.regex;

/** A text that charges for each character read, which bounds a matcher that backtracks. */
public record MeteredText(String text, Budget budget) implements CharSequence {
    @Override
    public char charAt(int index) {
        budget.spend(1);
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
