package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.notation.LooseText;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Compares what stands under the same name on both sides of one item, and leaves the rest to {@link Moves}. */
final class Pairing {
    private final Comparison comparison;
    private final Findings findings = new Findings();
    private final Moves moves;

    Pairing(Comparison comparison) {
        this.comparison = comparison;
        this.moves = new Moves(comparison, findings);
    }

    Findings of(Source source, Target target) {
        compare(source, target);
        moves.trace();
        return findings;
    }

    private void compare(Source source, Target target) {
        comparison.spend(1);
        if (source.value().isObject() && target.value().isObject()) {
            members(source, target);
            return;
        }
        Findings asLists =
                source.value().isArray() && target.value().isArray() ? comparison.lists(source, target) : null;
        if (asLists != null) {
            findings.add(asLists);
        } else if (!SameValue.holds(
                source.value(), target, comparison.contract().repairPolicy(), findings)) {
            boolean mayBeReshaped = source.value().isContainerNode()
                    || target.value().isContainerNode()
                    || Pieces.mayHold(source, target);
            if (mayBeReshaped && !source.value().isNull()) {
                moves.offer(source);
                moves.seek(target, source);
                return;
            }
            findings.changed(source, target);
        }
        source.use();
        moves.taken(target);
    }

    private void members(Source source, Target target) {
        Map<String, Source> unpaired = new LinkedHashMap<>();
        Map<String, Source> byMeaning = new HashMap<>();
        for (Source member : source.members()) {
            unpaired.put(member.key(), member);
            String alias = comparison.contract().repairPolicy().keyAliases().get(member.key());
            byMeaning.putIfAbsent(Names.fold(alias != null ? alias : member.key()), member);
        }
        for (String name : target.shape().declared()) {
            Source spelled = unpaired.containsKey(name) ? unpaired.get(name) : byMeaning.get(Names.fold(name));
            // A key that is declared as it stands is no spelling of another.
            if (spelled != null
                    && (spelled.key().equals(name) || !target.shape().declared().contains(spelled.key()))
                    && !spelled.isDeclared()) {
                spelled.declare();
                unpaired.put(name, unpaired.remove(spelled.key()));
            }
            if (!target.value().has(name)) {
                moves.taken(target.member(name));
            }
        }
        for (Map.Entry<String, JsonNode> entry : target.value().properties()) {
            String name = entry.getKey();
            Target member = target.member(name);
            Source same = unpaired.remove(name);
            if (same == null) {
                moves.seek(member, null);
                continue;
            } else if (!same.key().equals(name) && !(same.value() instanceof LooseText)) {
                findings.note(ChangeKind.KEY_RENAMED, member, TextNode.valueOf(same.key()), TextNode.valueOf(name));
            }
            same.declare();
            compare(same, member);
        }
        unpaired.values().forEach(moves::offer);
    }
}
