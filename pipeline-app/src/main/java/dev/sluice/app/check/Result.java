package dev.sluice.app.check;

import dev.sluice.app.input.Entry;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.engine.versions.Conversions;
import dev.sluice.events.ConversionEntry;
import dev.sluice.events.ValidatedEvent;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first outcome of one record. */
sealed interface Result {
    /**
     * A response with its verdict.
     *
     * @param record null unless it is delivered
     * @param copies what the topics of other versions would get
     */
    record Judged(
            Admission.Accepted response,
            Verdict verdict,
            @Nullable ValidatedEvent record,
            List<Conversions.Copy> copies,
            Contracts contracts,
            Instant now)
            implements Result {
        static Judged of(Admission.Accepted response, Verdict verdict, Contracts contracts, Instant now) {
            if (!(verdict instanceof Verdict.Delivered delivered)) {
                return new Judged(response, verdict, null, List.of(), contracts, now);
            }
            ValidatedEvent record = Outcomes.validated(response, delivered);
            return new Judged(
                    response,
                    verdict,
                    record,
                    Conversions.of(
                            contracts, response, record, delivered.payload().tree(), now),
                    contracts,
                    now);
        }

        Judged with(Verdict later) {
            return of(response, later, contracts, now);
        }

        List<ConversionEntry> conversions() {
            return record == null ? List.of() : record.getConversions();
        }
    }

    record Dead(Entry entry, Admission.DeadLetter letter) implements Result {}
}
