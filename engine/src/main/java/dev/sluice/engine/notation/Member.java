package dev.sluice.engine.notation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value in an outline, with its label if it has one. */
record Member(@Nullable String key, JsonNode value) {
    Member asItem() {
        return key == null
                ? this
                : new Member(null, JsonNodeFactory.instance.objectNode().set(key, value));
    }

    /** An object, or a list where nothing has a key or where the first key comes round again to start each item. */
    static JsonNode gather(List<Member> all) {
        List<Member> members = withRepeatsAsList(all);
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        if (members.stream().allMatch(member -> member.key() == null)) {
            members.forEach(member -> list.add(member.value()));
            return list;
        }
        ObjectNode object = list.addObject();
        List<JsonNode> unlabelled = new ArrayList<>();
        for (Member member : members) {
            String key = member.key();
            if (key == null) {
                unlabelled.add(member.value());
                continue;
            } else if (object.has(key)) {
                Unreadable.unless(key.equals(members.get(0).key()));
                object = list.addObject();
            }
            object.set(key, member.value());
        }
        if (!unlabelled.isEmpty()) {
            Unreadable.unless(list.size() == 1);
            object.set(
                    "",
                    unlabelled.size() == 1
                            ? unlabelled.get(0)
                            : list.arrayNode().addAll(unlabelled));
        }
        return list.size() == 1 ? object : list;
    }

    /** Where some fields are followed by a run of items, as by TOML's {@code [[items]]}, the run is one member. */
    private static List<Member> withRepeatsAsList(List<Member> members) {
        Map<String, Integer> firsts = new HashMap<>();
        for (int i = 0; i < members.size(); i++) {
            String key = members.get(i).key();
            Integer first = key == null ? null : firsts.putIfAbsent(key, i);
            if (first == null) {
                continue;
            }
            List<Member> run = members.subList(first, members.size());
            boolean sections = run.stream()
                    .allMatch(
                            one -> Objects.equals(key, one.key()) && one.value().isObject());
            // One key that comes again is a conflict, and no start of an item.
            boolean records = first > 0 && i - first > 1 && members.size() - i > 1;
            if (!sections && !records) {
                return members;
            }
            List<Member> grouped = new ArrayList<>(members.subList(0, first));
            grouped.add(
                    sections
                            ? new Member(
                                    key,
                                    JsonNodeFactory.instance
                                            .arrayNode()
                                            .addAll(run.stream()
                                                    .map(Member::value)
                                                    .toList()))
                            : new Member(null, gather(run)));
            return grouped;
        }
        return members;
    }
}
