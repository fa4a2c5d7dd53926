package dev.sluice.engine.rules;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.ActionPolicy;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the actions that an answer asks for, and judges them by a contract's policy. */
final class Actions {
    private static final int MAX_LISTED = 100;
    private static final String UNDECLARED = "additional_properties";
    private static final Pattern ESCAPE = Pattern.compile("\\\\{1,4}(?:u(\\p{XDigit}{4})|[bfnrt])");

    private final ActionPolicy policy;
    private final String actionKey;
    private final Map<String, String> keyAliases;

    Actions(Contract contract, ActionPolicy policy) {
        this.policy = policy;
        String path = policy.at().replace("/*", "");
        this.actionKey = path.substring(path.lastIndexOf('/') + 1);
        this.keyAliases = contract.repairPolicy().keyAliases();
    }

    /** An action that is absent, or is no string, is not an allowed one. */
    List<Finding> in(JsonNode payload, boolean approved) {
        List<Finding> refused = new ArrayList<>(0);
        List<Finding> waiting = new ArrayList<>(0);
        find(payload, JsonPointer.compile(policy.at()), "", (pointer, action) -> {
            String name = action.textValue();
            if (name != null && policy.needsApproval().contains(name)) {
                if (!approved && waiting.size() < MAX_LISTED) {
                    waiting.add(needsApproval(pointer, "the action " + name));
                }
            } else if ((name == null || !policy.allow().contains(name)) && refused.size() < MAX_LISTED) {
                String message = action.isMissingNode()
                        ? "the answer names no action at " + policy.at()
                        : "the action " + JsonValues.excerpt(JsonValues.write(action)) + " is not allowed";
                refused.add(Finding.of(Reason.ACTION_NOT_ALLOWED, pointer, message));
            }
        });
        refused.addAll(waiting);
        return refused;
    }

    /** Whether the reading of a failed answer shows every action that it asks for, and each is allowed. */
    boolean areKnownToBeAllowed(Answer answer, Verdict.Held held) {
        Document reading = held.bestReading();
        if (reading == null) {
            return answer.text().isBlank();
        }
        // Past a fault of syntax or an omission there may be actions that nothing has read.
        return held.reason() != Reason.SYNTAX
                && held.reason() != Reason.OMISSION
                && in(reading.tree(), false).isEmpty()
                && guardedIn(answer.text()) == null
                && held.errors().stream()
                        .filter(error -> error.code().equals(UNDECLARED))
                        .allMatch(
                                error -> strayIn(error.pointer(), reading.tree().at(error.pointer())) == null)
                && droppedIn(held.changes()) == null;
    }

    /** An approval-only action that a repair dropped, moved aside or covered with a default. */
    List<Finding> lostInRepair(Answer answer, Verdict.Delivered repaired) {
        boolean mayHide = repaired.route() == Route.MODEL_REPAIR
                || repaired.changes().stream()
                        .anyMatch(change -> change.kind() == ChangeKind.EXTRA_FIELD_DROPPED
                                || change.kind() == ChangeKind.DEFAULT_ADDED);
        String guarded = mayHide ? guardedIn(answer.text()) : null;
        String name = guarded == null ? droppedIn(repaired.changes()) : guarded;
        return name == null
                ? List.of()
                : List.of(needsApproval("", "the output was repaired and names " + name + ", which"));
    }

    private @Nullable String droppedIn(List<Change> changes) {
        for (Change change : changes) {
            JsonNode before = change.kind() == ChangeKind.EXTRA_FIELD_DROPPED ? change.before() : null;
            String name = before == null ? null : strayIn(change.pointer(), before);
            if (name != null) {
                return JsonValues.excerpt(name);
            }
        }
        return null;
    }

    /** An action that is not allowed, under the key of actions but in a place that the policy does not point at. */
    private @Nullable String strayIn(String pointer, JsonNode value) {
        JsonPointer last = JsonPointer.compile(pointer).last();
        return strays(last == null ? "" : last.getMatchingProperty(), value)
                .findFirst()
                .orElse(null);
    }

    private Stream<String> strays(String key, JsonNode value) {
        if (value.isTextual()) {
            return Stream.of(value.textValue())
                    .filter(name -> isTwin(key, actionKey) && !policy.allow().contains(name));
        }
        return value.isArray()
                ? value.valueStream().flatMap(item -> strays(key, item))
                : value.propertyStream().flatMap(member -> strays(member.getKey(), member.getValue()));
    }

    private boolean isTwin(String name, String key) {
        return Names.fold(name).equals(Names.fold(key)) || key.equals(keyAliases.get(name));
    }

    /** A name is the same name when JSON escapes spell it, or stand just before it. */
    private static String unescaped(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(escape -> escape.group(1) == null
                        ? " "
                        : Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    private @Nullable String guardedIn(String text) {
        String name = namedIn(text);
        return name == null && text.contains("\\") ? namedIn(unescaped(text)) : name;
    }

    private @Nullable String namedIn(String text) {
        List<String> words = Names.words(text);
        return policy.needsApproval().stream()
                .filter(name -> text.contains('"' + name + '"')
                        || words.contains(Names.fold(name))
                        || (!Names.words(name).isEmpty() && Collections.indexOfSubList(words, Names.words(name)) >= 0))
                .findFirst()
                .orElse(null);
    }

    private static Finding needsApproval(String pointer, String subject) {
        return Finding.of(Reason.APPROVAL_REQUIRED, pointer, subject + " needs a reviewer's approval");
    }

    private void find(JsonNode value, JsonPointer rest, String pointer, BiConsumer<String, JsonNode> found) {
        if (value.isArray() && (rest.matches() || rest.getMatchingProperty().equals("*"))) {
            for (int i = 0; i < value.size(); i++) {
                if (rest.matches()) {
                    found.accept(pointer + "/" + i, value.path(i));
                } else {
                    find(value.path(i), rest.tail(), pointer + "/" + i, found);
                }
            }
        } else if (rest.matches()) {
            found.accept(pointer, value);
        } else {
            String key = rest.getMatchingProperty();
            JsonNode member = value.isArray() ? value.path(rest.getMatchingIndex()) : value.path(key);
            find(member, rest.tail(), JsonValues.pointer(pointer, key), found);
            // An open schema lets "Action" stand beside "action", and many consumers would read it in its place.
            value.properties().forEach(twin -> {
                String name = twin.getKey();
                if (!name.equals(key) && isTwin(name, key)) {
                    find(twin.getValue(), rest.tail(), JsonValues.pointer(pointer, name), found);
                }
            });
        }
    }
}
