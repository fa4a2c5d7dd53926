package dev.sluice.engine.avro;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.variant.Members;
import dev.sluice.engine.variant.Subschemas;
import dev.sluice.engine.variant.ValueType;
import dev.sluice.engine.variant.Variant;
import dev.sluice.engine.variant.Variants;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the columns for a contract's documents. The choice only decides how much is typed: whatever does not fit it
 * travels in the remainder.
 *
 * <p>Every field is nullable with a default, and types are named after their place in the document. So adding or
 * removing a field, requiring one, or moving a definition leaves the schema compatible in both directions.
 */
final class PayloadSchema {
    /** Shared definitions are written out at each place, which can multiply. Past this, deep levels become text. */
    private static final int MOST_TYPES = 4_000;

    private static final int MOST_LEVELS = 16;

    /** A type, and whether the strings at its leaves are JSON text. */
    record Column(Schema type, boolean json) {
        Column within(Function<Schema, Schema> container) {
            return new Column(container.apply(type), json);
        }

        Column orNull() {
            return type.isUnion() ? this : within(held -> Schema.createUnion(Schema.create(Schema.Type.NULL), held));
        }

        Schema.Field field(String name, @Nullable String doc) {
            Schema.Field field = new Schema.Field(name, type, doc, type.isUnion() ? JsonProperties.NULL_VALUE : null);
            if (json) {
                field.addProp(Marks.FORM, Marks.INLINE);
            }
            return field;
        }
    }

    private record Place(String name, String pointer, int level) {
        Place child(String childName, String key) {
            return new Place(name + "_" + childName, JsonValues.pointer(pointer, key), level + 1);
        }
    }

    private final Variants variants;
    private final String namespace;
    private final int levels;
    private final Set<String> typeNames = new HashSet<>();

    /** The records being built, by the subschemas that declare their fields: meeting one again is recursion. */
    private final Map<Set<SchemaNode>, Schema> enclosing = new HashMap<>();

    /** The lists and maps being built inside the innermost record. */
    private Set<List<Variant>> enclosingContainers = new HashSet<>();

    private int types;

    private PayloadSchema(Variants variants, String namespace, int levels) {
        this.variants = variants;
        this.namespace = namespace;
        this.levels = levels;
    }

    static Column of(Contract contract, String namespace) {
        Variants variants = new Variants();
        List<Variant> forms = variants.of(List.of(contract.root()));
        for (int levels = MOST_LEVELS; ; levels--) {
            PayloadSchema attempt = new PayloadSchema(variants, namespace, levels);
            Column column = attempt.column(forms, new Place("Payload", "", 0));
            if (attempt.types <= MOST_TYPES || levels == 1) {
                return column.type().getType() == Schema.Type.RECORD ? column : column.orNull();
            }
        }
    }

    private Column column(List<Variant> forms, Place place) {
        types++;
        // Authors often leave out "type" beside "properties" or "items", and mean it all the same.
        List<Variant> described =
                forms.stream().filter(PayloadSchema::isDescribed).toList();
        boolean untyped = !described.isEmpty() && forms.stream().noneMatch(form -> form.has("type"));
        Column column = typed(
                (untyped ? described : forms)
                        .stream()
                                .filter(form -> form.type() != ValueType.NULL)
                                .distinct()
                                .toList(),
                place);
        return untyped || forms.stream().anyMatch(form -> form.type() == ValueType.NULL) ? column.orNull() : column;
    }

    private static boolean isDescribed(Variant form) {
        return (form.type() == ValueType.OBJECT && form.has("properties"))
                || (form.type() == ValueType.ARRAY && form.has("items"));
    }

    private Column typed(List<Variant> forms, Place place) {
        Set<ValueType> kinds = forms.stream().map(Variant::type).collect(Collectors.toSet());
        if (kinds.equals(Set.of(ValueType.INTEGER, ValueType.FRACTION))) {
            return plain(Schema.Type.DOUBLE);
        } else if (kinds.size() != 1) {
            return text();
        }
        boolean tooDeep = place.level() >= levels || (types > MOST_TYPES && place.level() > 0);
        return switch (forms.get(0).type()) {
            case BOOLEAN -> plain(Schema.Type.BOOLEAN);
            case INTEGER -> plain(Schema.Type.LONG);
            case FRACTION -> plain(Schema.Type.DOUBLE);
            case STRING -> string(forms, place);
            case ARRAY -> tooDeep ? text() : container(forms, items(forms), place, Schema::createArray);
            case OBJECT -> tooDeep ? text() : object(forms, place);
            case NULL -> text();
        };
    }

    /** An enum only if it can spell every value as the contract does. */
    private Column string(List<Variant> forms, Place place) {
        Set<String> symbols = new LinkedHashSet<>();
        for (Variant form : forms) {
            List<JsonNode> values = form.values();
            if (values == null) {
                return plain(Schema.Type.STRING);
            }
            values.forEach(value -> symbols.add(value.asText()));
        }
        return symbols.stream().allMatch(AvroNames::isLegal)
                ? new Column(Schema.createEnum(typeName(place), null, namespace, List.copyOf(symbols)), false)
                : plain(Schema.Type.STRING);
    }

    private static Stream<List<SchemaNode>> items(List<Variant> lists) {
        return lists.stream()
                .flatMap(list -> IntStream.rangeClosed(0, list.positions()).mapToObj(list::item));
    }

    private static Stream<List<SchemaNode>> values(List<Variant> maps) {
        return maps.stream()
                .flatMap(map -> map.parts().stream())
                .flatMap(part -> Stream.concat(
                        Subschemas.under(part, "patternProperties").stream(), Members.otherFields(part).stream()))
                .map(List::of);
    }

    private Column container(
            List<Variant> forms, Stream<List<SchemaNode>> members, Place place, Function<Schema, Schema> wrap) {
        // Only a record has a name by which Avro could refer back to it.
        if (!enclosingContainers.add(forms)) {
            return text();
        }
        Column member = column(formsOf(members), place.child("item", "*"));
        enclosingContainers.remove(forms);
        return member.json() && forms.get(0).type() == ValueType.OBJECT ? text() : member.within(wrap);
    }

    /** The branches of a union of objects share one record, which has the fields of them all. */
    private Column object(List<Variant> forms, Place place) {
        Map<String, List<List<SchemaNode>>> declared = new LinkedHashMap<>();
        for (Variant form : forms) {
            Set<String> keys = form.declared().isEmpty() ? form.mentioned() : form.declared();
            keys.forEach(key ->
                    declared.computeIfAbsent(key, first -> new ArrayList<>()).add(form.field(key)));
        }
        if (declared.isEmpty()) {
            return container(forms, values(forms), place, Schema::createMap);
        }
        Set<SchemaNode> identity = forms.stream()
                .flatMap(form -> form.parts().stream())
                .filter(part -> Subschemas.keywords(part).stream().anyMatch(PayloadSchema::shapesRecord))
                .collect(Collectors.toSet());
        Schema record = enclosing.get(identity);
        if (record == null) {
            record = Schema.createRecord(typeName(place), null, namespace, false);
            enclosing.put(identity, record);
            Set<List<Variant>> outer = enclosingContainers;
            enclosingContainers = new HashSet<>();
            record.setFields(fields(forms, declared, place));
            enclosingContainers = outer;
            enclosing.remove(identity);
        }
        return new Column(record, false);
    }

    private static boolean shapesRecord(String keyword) {
        return keyword.equals("properties") || keyword.equals("required") || keyword.equals("if");
    }

    private List<Schema.Field> fields(List<Variant> forms, Map<String, List<List<SchemaNode>>> declared, Place place) {
        Set<String> required = new HashSet<>(declared.keySet());
        forms.forEach(form -> required.retainAll(form.required()));
        Map<String, String> names = AvroNames.ofFields(declared.keySet());
        List<Schema.Field> fields = new ArrayList<>();
        declared.forEach((key, schemas) -> {
            String name = Objects.requireNonNull(names.get(key));
            Schema.Field field = column(formsOf(schemas.stream()), place.child(name, key))
                    .orNull()
                    .field(name, null);
            if (!name.equals(key)) {
                field.addProp(Marks.KEY, key);
            }
            if (required.contains(key)) {
                field.addProp(Marks.REQUIRED, true);
            }
            fields.add(field);
        });
        return fields;
    }

    /** A member that nothing describes has no say: beside described ones it would turn them all into text. */
    private List<Variant> formsOf(Stream<List<SchemaNode>> members) {
        return members.filter(schemas -> !schemas.isEmpty())
                .distinct()
                .flatMap(schemas -> variants.of(schemas).stream())
                .toList();
    }

    private String typeName(Place place) {
        return AvroNames.claim(place.name(), place.pointer(), typeNames);
    }

    private static Column plain(Schema.Type type) {
        return new Column(Schema.create(type), false);
    }

    private static Column text() {
        return new Column(Schema.create(Schema.Type.STRING), true);
    }
}
