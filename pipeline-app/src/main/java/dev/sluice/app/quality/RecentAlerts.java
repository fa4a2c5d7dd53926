package dev.sluice.app.quality;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.sluice.events.AlertEvent;
import dev.sluice.events.PlainJson;
import dev.sluice.topology.metrics.Group;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The last word on each alert of a period, newest first. */
final class RecentAlerts implements Question {
    private static final int MOST = 50;

    private final Query query;

    RecentAlerts(Map<String, String> given, Instant now) {
        query = new Query(given, List.of(), "7d", now);
    }

    @Override
    public Instant from() {
        return query.from;
    }

    @Override
    public ObjectNode answer(Archive archive) {
        Map<String, AlertEvent> latest = new LinkedHashMap<>();
        archive.visitAlerts(query.from, alert -> {
            if (query.admits(Group.of(alert)) && !alert.getTime().isAfter(query.to)) {
                latest.remove(alert.getAlertId());
                latest.put(alert.getAlertId(), alert);
                if (latest.size() > MOST) {
                    latest.remove(latest.keySet().iterator().next());
                }
            }
        });
        List<AlertEvent> newestFirst = new ArrayList<>(latest.values());
        Collections.reverse(newestFirst);
        ObjectNode answer = Json.period(query);
        ArrayNode items = answer.putArray("items");
        newestFirst.forEach(
                alert -> items.addRawValue(new RawValue(new String(PlainJson.write(alert), StandardCharsets.UTF_8))));
        return answer;
    }
}
