package dev.sluice.engine.notation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A Markdown table: a list with an item a row, or one object where it has a column of names and one of values. */
final class Table {
    private static final Pattern BORDER = Pattern.compile("(?<!\\\\)\\|");
    private static final Pattern HEADER_RULE = Pattern.compile("[|:\\s-]++");

    private Table() {}

    static JsonNode read(List<String> lines, Predicate<String> isField) {
        Unreadable.unless(lines.size() >= 2 && HEADER_RULE.matcher(lines.get(1)).matches());
        List<String> header = cells(lines.get(0)).stream().map(LooseText::bare).toList();
        List<List<String>> rows = lines.stream().skip(2).map(Table::cells).toList();
        Unreadable.unless(rows.stream().allMatch(row -> row.size() == header.size()));
        if (header.size() == 2
                && !isField.test(header.get(0))
                && !Caveats.appearInName(header.get(1))
                && rows.stream().anyMatch(row -> isField.test(LooseText.bare(row.get(0))))) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            rows.forEach(row -> put(object, LooseText.bare(row.get(0)), row.get(1)));
            return object;
        }
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        for (List<String> row : rows) {
            ObjectNode item = list.addObject();
            for (int column = 0; column < header.size(); column++) {
                boolean rowNumber =
                        header.get(column).equals("#") && row.get(column).equals(String.valueOf(list.size()));
                if (!rowNumber) {
                    put(item, header.get(column), row.get(column));
                }
            }
        }
        return list;
    }

    /** The rows under a header of an HTML table, or the element as it is where it holds anything else. */
    static JsonNode ofHtml(JsonNode table) {
        List<JsonNode> rows = new ArrayList<>();
        for (JsonNode part : table.has("tr") ? List.of(table) : table) {
            if (part.size() != 1 || !part.has("tr")) {
                return table;
            }
            rows.addAll(part.get("tr").isArray() ? part.get("tr").valueStream().toList() : List.of(part.get("tr")));
        }
        JsonNode header = rows.isEmpty() ? table : rows.get(0).path("th");
        if (rows.size() < 2 || !header.isArray() || rows.get(0).size() != 1) {
            return table;
        }
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        for (JsonNode row : rows.subList(1, rows.size())) {
            JsonNode cells = row.path("td");
            Unreadable.unless(row.size() == 1 && cells.isArray() && cells.size() == header.size());
            ObjectNode item = list.addObject();
            for (int column = 0; column < header.size(); column++) {
                Unreadable.unless(header.get(column).isTextual()
                        && item.replace(header.get(column).textValue(), cells.get(column)) == null);
            }
        }
        return list;
    }

    private static void put(ObjectNode object, String key, String cell) {
        Unreadable.unless(object.replace(key, LooseText.of(cell)) == null);
    }

    private static List<String> cells(String row) {
        return BORDER.splitAsStream(row.substring(1))
                .map(cell -> cell.strip().replace("\\|", "|"))
                .toList();
    }
}
