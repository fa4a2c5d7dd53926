package dev.sluice.topology;

import dev.sluice.events.MetricsRecord;
import dev.sluice.topology.stored.Counts;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The arithmetic of the metrics. */
final class Sums {
    private Sums() {}

    static void add(Counts sum, Counts more) {
        sum.setValidated(sum.getValidated() + more.getValidated());
        sum.setReviewed(sum.getReviewed() + more.getReviewed());
        sum.setDeadLetters(sum.getDeadLetters() + more.getDeadLetters());
        sum.setJsonParsed(sum.getJsonParsed() + more.getJsonParsed());
        sum.setSchemaValid(sum.getSchemaValid() + more.getSchemaValid());
        sum.setRepairsTried(sum.getRepairsTried() + more.getRepairsTried());
        sum.setRepairsSucceeded(sum.getRepairsSucceeded() + more.getRepairsSucceeded());
        sum.setModelCompletions(sum.getModelCompletions() + more.getModelCompletions());
        sum.setDeprecated(sum.getDeprecated() + more.getDeprecated());
        sum.setConverted(sum.getConverted() + more.getConverted());
        sum.setConversionsFailed(sum.getConversionsFailed() + more.getConversionsFailed());
        sum.setApproved(sum.getApproved() + more.getApproved());
        sum.setRejected(sum.getRejected() + more.getRejected());
        sum.setSentBack(sum.getSentBack() + more.getSentBack());
        sum.setReplayed(sum.getReplayed() + more.getReplayed());
        sum.setAuditedRight(sum.getAuditedRight() + more.getAuditedRight());
        sum.setAuditedWrong(sum.getAuditedWrong() + more.getAuditedWrong());
    }

    static MetricsRecord record(Slot slot, Counts counts) {
        long total = counts.getValidated() + counts.getReviewed();
        MetricsRecord record = new MetricsRecord();
        record.setWindowStart(Instant.ofEpochMilli(slot.start()));
        record.setWindowEnd(Instant.ofEpochMilli(slot.end()));
        record.setModel(slot.group().model());
        record.setPromptVersion(slot.group().promptVersion());
        record.setSchemaName(slot.group().schemaName());
        record.setSchemaVersion(slot.group().schemaVersion());
        record.setTotal(total);
        record.setValidated(counts.getValidated());
        record.setReviewed(counts.getReviewed());
        record.setDeadLetters(counts.getDeadLetters());
        record.setJsonParsed(counts.getJsonParsed());
        record.setSchemaValid(counts.getSchemaValid());
        record.setRepairsTried(counts.getRepairsTried());
        record.setRepairsSucceeded(counts.getRepairsSucceeded());
        record.setModelCompletions(counts.getModelCompletions());
        record.setDeprecated(counts.getDeprecated());
        record.setConverted(counts.getConverted());
        record.setConversionsFailed(counts.getConversionsFailed());
        record.setApproved(counts.getApproved());
        record.setRejected(counts.getRejected());
        record.setSentBack(counts.getSentBack());
        record.setReplayed(counts.getReplayed());
        record.setAuditedRight(counts.getAuditedRight());
        record.setAuditedWrong(counts.getAuditedWrong());
        record.setJsonParseRate(rate(counts.getJsonParsed(), total));
        record.setSchemaValidRate(rate(counts.getSchemaValid(), total));
        record.setAutoRepairRate(rate(counts.getRepairsTried(), total));
        record.setRepairSuccessRate(rate(counts.getRepairsSucceeded(), counts.getRepairsTried()));
        record.setManualReviewRate(rate(counts.getReviewed(), total));
        record.setAverageRetryCount(rate(record.getModelCompletions(), total));
        return record;
    }

    private static @Nullable Double rate(long part, long whole) {
        return whole == 0 ? null : (double) part / whole;
    }
}
