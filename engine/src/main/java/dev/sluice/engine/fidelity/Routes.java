package dev.sluice.engine.fidelity;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The moves within the items of one list. What a key means is the model's judgement, but it means one thing in all. */
final class Routes {
    /** @param piece which of the source's free texts the target is, such as "1/2"; empty for the whole source */
    record Route(Source source, String piece, Target target) {}

    /** Items with other fields may be other members of a union, which may read a key in their own way. */
    private record Start(List<String> fieldsOfItem, List<String> keys, String piece) {}

    private final Map<Start, String> ends = new HashMap<>();

    /** Fails each move of the item that takes a value to another field than an earlier item did. */
    void check(Target item, Findings findings) {
        List<String> fields = List.copyOf(item.shape().declared());
        for (Route route : findings.routes()) {
            String end = route.target().pattern();
            String earlier =
                    ends.putIfAbsent(new Start(fields, route.source().path().keys(), route.piece()), end);
            if (earlier != null && !earlier.equals(end)) {
                findings.misplaced(route.source(), route.target());
            }
        }
    }
}
