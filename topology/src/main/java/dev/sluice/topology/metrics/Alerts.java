package dev.sluice.topology.metrics;

import dev.sluice.events.AlertEvent;
import dev.sluice.events.MetricsRecord;
import dev.sluice.topology.config.Names;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.quality.Sample;
import dev.sluice.topology.quality.Watch;
import dev.sluice.topology.store.StoredFormat;
import dev.sluice.topology.store.Timetable;
import dev.sluice.topology.stored.Lineage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Locale;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Follows the totals of every group, and writes each regression and recovery once, with the state that says so. */
public final class Alerts extends ContextualProcessor<Slot, MetricsRecord, String, byte[]> {
    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(10);

    /** How long a prompt version stays a baseline after the last traffic of its model and contract. */
    private static final Duration MEMORY = Duration.ofDays(30);

    private final TopologyOptions options;
    private final Timetable<Lineage> lineages = new Timetable<>(Names.ALERT_HISTORY, StoredFormat.LINEAGE);

    public Alerts(TopologyOptions options) {
        this.options = options;
    }

    @Override
    public void init(ProcessorContext<String, byte[]> context) {
        super.init(context);
        lineages.init(context, this::look);
    }

    @Override
    public void process(Record<Slot, MetricsRecord> totals) {
        Group group = totals.key().group();
        if (totals.value().getTotal() == 0 || group.equals(Group.OTHER)) {
            return;
        }
        long now = context().currentSystemTimeMs();
        String key = new Slot(0, 0, new Group(group.model(), "", group.schemaName(), group.schemaVersion())).key();
        Lineage stored = lineages.get(key);
        Lineage lineage = stored == null ? new Lineage(new ArrayList<>()) : stored;
        new Watch(lineage).record(group.promptVersion(), totals.key().start(), Sample.of(totals.value()), now);

        lineages.putNoLater(key, lineage, nextLook(now));
    }

    private void look(String key, Lineage lineage) {
        long now = context().currentSystemTimeMs();
        Watch watch = new Watch(lineage);
        for (Watch.Finding finding : watch.look(now)) {
            AlertEvent alert = event(Slot.ofKey(key).group(), finding, now);
            byte[] value = options.encoder().encode(options.topics().alerts(), alert);
            context().forward(new Record<>(alert.getAlertId(), value, now));
        }
        long forgotten = watch.lastTraffic() + MEMORY.toMillis();
        if (watch.isSuspicious()) {
            lineages.put(key, lineage, nextLook(now));
        } else if (watch.isAlerting()) {
            lineages.put(key, lineage, now + Duration.ofMinutes(1).toMillis());
        } else if (now < forgotten) {
            lineages.put(key, lineage, forgotten);
        } else {
            lineages.delete(key);
        }
    }

    private static long nextLook(long now) {
        return now + LOOK_INTERVAL.toMillis();
    }

    private static AlertEvent event(Group line, Watch.Finding finding, long now) {
        String group = "%s:%s, %s, prompt %s"
                .formatted(line.schemaName(), line.schemaVersion(), line.model(), finding.promptVersion());
        AlertEvent alert = new AlertEvent();
        alert.setAlertId(String.join(
                "/",
                line.schemaName(),
                line.schemaVersion(),
                line.model(),
                finding.promptVersion(),
                Instant.ofEpochMilli(finding.alert().getRaised()).toString()));
        alert.setStatus(finding.recovered() ? "recovered" : "regression");
        alert.setTime(Instant.ofEpochMilli(now));
        alert.setModel(line.model());
        alert.setPromptVersion(finding.promptVersion());
        alert.setSchemaName(line.schemaName());
        alert.setSchemaVersion(line.schemaVersion());
        alert.setRate(finding.rate().code());
        alert.setBaselinePromptVersion(finding.alert().getBaselineVersion());
        alert.setBaselineRate(finding.rate().of(finding.baseline()));
        alert.setBaselineTotal(finding.baseline().total());
        alert.setCurrentTotal(finding.current().total());
        alert.setCurrentRate(
                finding.current().total() == 0 ? null : finding.rate().of(finding.current()));
        alert.setMessage(group + ": " + describe(alert, finding.recovered()));
        return alert;
    }

    private static String describe(AlertEvent alert, boolean recovered) {
        Double current = alert.getCurrentRate();
        if (current == null) {
            return "the regression is over, as there has been no traffic for " + Watch.SILENCE.toMinutes() + " minutes";
        }
        return String.format(
                Locale.ROOT,
                "%s %s %.1f%% in %,d responses, against %.1f%% in %,d %s",
                alert.getRate(),
                recovered ? "is back at" : "has worsened to",
                100 * current,
                alert.getCurrentTotal(),
                100 * alert.getBaselineRate(),
                alert.getBaselineTotal(),
                alert.getBaselinePromptVersion().equals(alert.getPromptVersion())
                        ? "before"
                        : "of prompt " + alert.getBaselinePromptVersion());
    }
}
