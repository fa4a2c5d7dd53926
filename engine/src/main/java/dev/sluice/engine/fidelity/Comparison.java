package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.notation.LooseText;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reading beside one reply. Lists are compared item by item and in order, and each pair of items by itself. */
final class Comparison {
    private static final long BASE_STEPS = 200_000;
    private static final long STEPS_A_CHARACTER = 20;

    static final class TooMuchWork extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooMuchWork() {
            super(null, null, false, false);
        }
    }

    private final Contract contract;
    private long stepsLeft;

    Comparison(Contract contract, int length) {
        this.contract = contract;
        this.stepsLeft = BASE_STEPS + STEPS_A_CHARACTER * length;
    }

    Contract contract() {
        return contract;
    }

    void spend(int steps) {
        stepsLeft -= steps;
        if (stepsLeft < 0) {
            throw new TooMuchWork();
        }
    }

    Findings roots(JsonNode original, JsonNode reply) {
        return new Pairing(this)
                .of(
                        Source.item(original, ""),
                        Target.root(reply, contract.shapes().root()));
    }

    /** Null where the source is no kind of list. */
    @Nullable
    Findings lists(Source source, Target target) {
        List<Item> items = Item.allOf(source, target);
        if (items == null) {
            return null;
        }

        Findings findings = new Findings();
        if (source.value().isTextual() && !(source.value() instanceof LooseText)) {
            findings.note(ChangeKind.VALUE_SPLIT, target, source.value(), target.value());
        }
        int size = target.value().size();
        boolean fromZero = !items.isEmpty()
                && FieldPath.isOrdinal(String.valueOf(items.get(0).key()), 0, true);
        int extra = items.size() - size;
        int at = 0;
        Routes routes = new Routes();
        // After a dropped or added item the rest are shifted, so the first that differs takes the blame.
        for (int i = 0; i < items.size() || at < size; ) {
            Findings pair = i < items.size() && at < size
                    ? pair(items.get(i), i, fromZero, target.item(at, FieldPath.ROOT))
                    : null;
            if (pair != null && (pair.isFaithful() || extra == 0)) {
                routes.check(target.item(at, FieldPath.ROOT), pair);
                findings.add(pair);
                i++;
                at++;
            } else if (extra > 0) {
                findings.lost(items.get(i).pointer(), items.get(i).value());
                i++;
                extra--;
            } else {
                findings.invented(target.item(at++, FieldPath.ROOT));
                extra++;
            }
        }
        return findings;
    }

    private Findings pair(Item item, int index, boolean fromZero, Target target) {
        String key = item.key();
        Source plain = Source.item(item.value(), item.pointer());
        if (key == null) {
            return new Pairing(this).of(plain, target);
        }
        boolean repeated =
                item.value().valueStream().anyMatch(value -> value.asText().equals(key));
        if (repeated || FieldPath.isOrdinal(key, index, fromZero)) {
            Findings findings = new Pairing(this).of(plain, target);
            if (findings.isFaithful() || repeated) {
                return findings;
            }
        }
        // The key is one more value of the item, under no name.
        var keyed = JsonNodeFactory.instance.objectNode();
        if (item.value().isObject()) {
            item.value().properties().forEach(member -> keyed.set(member.getKey(), member.getValue()));
        } else {
            keyed.set(item.value() instanceof LooseText ? "" : "value", item.value());
        }
        String name = Source.KEY_OF_ITEM;
        while (keyed.has(name)) {
            name += "_";
        }
        boolean loose = keyed.valueStream().anyMatch(LooseText.class::isInstance);
        keyed.set(name, loose ? LooseText.of(key) : TextNode.valueOf(key));
        return new Pairing(this).of(Source.item(keyed, item.pointer()), target);
    }
}
