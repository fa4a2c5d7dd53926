package dev.sluice.app.check;

import dev.sluice.app.input.Entry;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.verdict.Verdict;

/** The first outcome of one record. */
sealed interface Result {
    record Judged(Admission.Accepted response, Verdict verdict) implements Result {}

    record Dead(Entry entry, Admission.DeadLetter letter) implements Result {}
}
