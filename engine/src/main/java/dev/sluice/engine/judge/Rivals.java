package dev.sluice.engine.judge;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.read.Candidate;
import dev.sluice.engine.read.Fault;
import dev.sluice.engine.read.Reader;
import dev.sluice.engine.read.Scan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the second answers that have no opening bracket, and so are not among the candidates. */
final class Rivals {
    private static final String OPENING_FENCE = "```json";
    private static final Pattern MEMBER = Pattern.compile(
            "\"([^\"\\n]{1,100}+)\"\\s*+:\\s*+(\"[^\"\\\\\\n]*+\"|-?\\d++(?:\\.\\d++)?|true\\b|false\\b)");

    private static final String YAML_FENCE = "```y";
    private static final Pattern YAML_MEMBER = Pattern.compile("(?m)^[ -]*+(\\w{1,100}+): ++([^\\s\\[{|>].*+)");

    private Rivals() {}

    static @Nullable Fault find(Scan scan, Trial answer, Predicate<String> isDeclared) {
        String text = scan.output().text();
        if (answer.candidate().start() == scan.output().start()
                && answer.candidate().end() == scan.output().end()) {
            return null;
        }
        int key = scan.keyOfHeadlessObject();
        int opening = key < 0 ? -1 : text.lastIndexOf('"', key - 1);
        if (opening >= 0 && isDeclared.test(text.substring(opening + 1, key))) {
            return new Fault(Fault.Kind.SECOND_CANDIDATE, "", opening);
        }
        int lastFence = scan.output().end() - OPENING_FENCE.length();
        int unfinished = text.startsWith(OPENING_FENCE, lastFence) ? lastFence : scan.unclosedReasoning();
        if (unfinished >= 0) {
            return new Fault(Fault.Kind.UNFINISHED_SEQUEL, "", unfinished);
        }
        Fault corrected = correctedField(scan, answer, isDeclared);
        return corrected != null ? corrected : differingYaml(scan, answer, isDeclared);
    }

    /** Prose after the answer may quote its fields, but one with a value that the answer lacks corrects it. */
    private static @Nullable Fault correctedField(Scan scan, Trial answer, Predicate<String> isDeclared) {
        String text = scan.output().text();
        int from = answer.candidate().end();
        int quote = text.indexOf('"', from);
        if (quote < 0) {
            return null;
        }
        Set<List<String>> given = fieldsOf(answer);
        List<Candidate> candidates = scan.candidates();
        Matcher member = MEMBER.matcher(text);
        for (int next = candidates.indexOf(answer.candidate()) + 1; next <= candidates.size(); next++) {
            int to = next < candidates.size()
                    ? candidates.get(next).start()
                    : scan.output().end();
            member.region(Math.min(from, to), to);
            while (member.find()) {
                String value = Reader.readWhole(member.group(2), false).value().asText();
                if (isDeclared.test(member.group(1)) && !given.contains(List.of(Names.fold(member.group(1)), value))) {
                    return new Fault(Fault.Kind.SECOND_CANDIDATE, "", member.start());
                }
            }
            from = next < candidates.size() ? candidates.get(next).end() : to;
        }
        return null;
    }

    /** A YAML block beside the answer is a second one if it gives a declared field a value that the answer lacks. */
    private static @Nullable Fault differingYaml(Scan scan, Trial answer, Predicate<String> isDeclared) {
        String text = scan.output().text();
        Set<List<String>> given = null;
        int fence = text.indexOf(YAML_FENCE, scan.output().start());
        while (fence >= 0) {
            int close = text.indexOf("```", fence + YAML_FENCE.length());
            int end = close < 0 ? text.length() : close;
            if (fence >= answer.candidate().end() || end <= answer.candidate().start()) {
                given = given == null ? fieldsOf(answer) : given;
                Matcher member = YAML_MEMBER.matcher(text).region(fence, end);
                while (member.find()) {
                    String value = member.group(2).strip().replaceAll("^[\"']|[\"']$", "");
                    if (isDeclared.test(member.group(1))
                            && !given.contains(List.of(Names.fold(member.group(1)), value))) {
                        return new Fault(Fault.Kind.SECOND_CANDIDATE, "", fence);
                    }
                }
            }
            fence = text.indexOf(YAML_FENCE, end);
        }
        return null;
    }

    private static Set<List<String>> fieldsOf(Trial answer) {
        Set<List<String>> fields = new HashSet<>();
        addFields(answer.reading().value(), "", fields);
        addFields(answer.value(), "", fields);
        return fields;
    }

    private static void addFields(JsonNode value, String key, Set<List<String>> fields) {
        if (value.isObject()) {
            value.forEachEntry((name, member) -> addFields(member, Names.fold(name), fields));
        } else if (value.isArray()) {
            value.forEach(item -> addFields(item, key, fields));
        } else {
            fields.add(List.of(key, value.asText()));
        }
    }
}
