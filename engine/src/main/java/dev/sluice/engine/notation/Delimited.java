package dev.sluice.engine.notation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds comma-, semicolon- and tab-separated tables in a text, by a header that names a field. */
final class Delimited {
    private static final Pattern HEADER = Pattern.compile("\"?[\\p{L}\\d_ ]++\"?([,;\\t])[\\p{L}\\d_ \",;\\t]++");
    private static final List<Pattern> CELLS = Stream.of(",", ";", "\\t")
            .map(delimiter -> Pattern.compile(
                    "\\G *+(?:\"((?:[^\"]++|\"\")*+)\"|([^\"%1$s][^%1$s]*+|))(%1$s|$)".formatted(delimiter)))
            .toList();

    private static final Pattern OPEN_RULE = Pattern.compile("[:-]++ *+\\|[|: -]++");

    private Delimited() {}

    /** The lines, with each such table written as a Markdown one. A table ends at a blank line. */
    static List<String> asMarkdown(List<String> lines, Predicate<String> isField) {
        List<String> markdown = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher header = HEADER.matcher(lines.get(i));
            int end = i;
            if (header.matches()) {
                Pattern cell = CELLS.get(",;\t".indexOf(header.group(1)));
                List<String> names = cells(lines.get(i), cell);
                boolean isHeader = names.stream().anyMatch(isField);
                while (isHeader
                        && end + 1 < lines.size()
                        && cells(lines.get(end + 1), cell).size() == names.size()) {
                    end++;
                }
                if (end > i) {
                    markdown.addAll(List.of(row(names), "|-|"));
                    lines.subList(i + 1, end + 1).forEach(line -> markdown.add(row(cells(line, cell))));
                }
            }
            if (end == i) {
                markdown.add(lines.get(i));
            }
            i = end;
        }
        return markdown;
    }

    /** The lines, with a left border on each Markdown table that was written without one. */
    static List<String> withBorders(List<String> lines) {
        List<String> bordered = new ArrayList<>();
        boolean inTable = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            inTable = line.contains("|")
                    && (inTable
                            || (i + 1 < lines.size()
                                    && OPEN_RULE.matcher(lines.get(i + 1)).matches()));
            bordered.add(inTable ? "|" + line : line);
        }
        return bordered;
    }

    /** Empty where a quote is out of place. */
    private static List<String> cells(String line, Pattern pattern) {
        List<String> cells = new ArrayList<>();
        Matcher cell = pattern.matcher(line);
        while (cell.find()) {
            cells.add(
                    cell.group(1) != null
                            ? cell.group(1).replace("\"\"", "\"")
                            : cell.group(2).strip());
            if (cell.group(3).isEmpty()) {
                return cells;
            }
        }
        return List.of();
    }

    private static String row(List<String> cells) {
        StringBuilder row = new StringBuilder("|");
        cells.forEach(cell -> row.append(' ').append(cell.replace("|", "\\|")).append(" |"));
        return row.toString();
    }
}
